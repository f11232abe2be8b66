"""What paper, terminal and browser all show: rules in English, numbers and terrain styles."""
