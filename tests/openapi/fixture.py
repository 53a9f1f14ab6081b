"""The one Function that the generated requests really call."""

FUNCTION = "contract-fixture"
HANDLER = """
    def handler(event):
        if isinstance(event, list):
            raise ValueError("a declared error, which is no fault of the gateway's")
        return event
"""
