"""Rewrites the images in static/."""

from ui.art.deck import STATIC, images

if __name__ == "__main__":
    for name, image in images().items():
        file = STATIC / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(image, encoding="utf-8", newline="\n")
