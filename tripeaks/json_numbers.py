"""Number conversion shared by the API's request models and the proof verifier."""


def convert_whole_float(number: object) -> object:
    """Convert 18.0 to 18. Lua and GDScript serialize integers that way, and JSON Schema allows it."""
    return int(number) if isinstance(number, float) and number.is_integer() else number
