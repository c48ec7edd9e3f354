"""What is on show. The page reads this data as it stands; `www/src/engine/canvas.ts` has its types."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

native: Any = __import__("_canvas")

MOST_PICTURES = 12

_scene: dict[str, Any] = {"pictures": []}


def show_window(window: dict[str, Any]) -> None:
    _scene["window"] = window
    native.show(_scene)


def show_picture(picture: dict[str, Any]) -> None:
    """It takes the place of any picture with its title."""
    pictures: list[dict[str, Any]] = _scene["pictures"]
    titles = [other["title"] for other in pictures]
    if picture["title"] in titles:
        pictures[titles.index(picture["title"])] = picture
    else:
        pictures.append(picture)
        del pictures[:-MOST_PICTURES]
    native.show(_scene)
