"""Number formats: chances, and figures with a sign."""


def percent(chance: float) -> str:
    """Never rounds what can happen to nothing, nor what may not happen to a certainty."""
    if chance < 0.0005:
        return "<0.1%" if chance else "0%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def one_in(chance: float) -> str:
    if chance < 1e-300:
        return "next to never"
    times = 1 / chance
    if times >= 1e12:
        digits, power = f"{times:.1e}".split("e+")
        return f"1 in {digits} × 10^{power}"
    return f"1 in {times:,.0f}" if times >= 100 else f"1 in {round(times, 1 + (times < 2)):g}"


def signed(number: float, places: int = 2) -> str:
    text = f"{abs(number):.{places}f}"
    return text if not float(text) else ("+" if number > 0 else "−") + text
