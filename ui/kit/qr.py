"""QR codes."""

import segno


def qr_source(text: str) -> str:
    """Return the `src` of an image that shows the text as a QR code, at whatever size it is given."""
    return segno.make(text, error="m", micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
