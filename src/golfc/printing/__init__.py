"""Cards, boards, rules sheets and reports."""
