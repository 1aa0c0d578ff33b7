"""Writes XML as the files of a tech tree spell it."""

from textwrap import indent


def tag(element: str, *children: str, **attributes: object) -> str:
    text = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    if not children:
        return f"<{element}{text}/>\n"
    return f"<{element}{text}>\n" + indent("".join(children), "\t") + f"</{element}>\n"


def values(**settings: object) -> str:
    return "".join(tag(key.replace("_", "-"), value=value) for key, value in settings.items())


def names(element: str, item: str, *members: str) -> str:
    return tag(element, *(tag(item, name=member) for member in members))


def document(root: str, *children: str) -> str:
    return '<?xml version="1.0" standalone="no"?>\n<!-- CC0-1.0 -->\n' + tag(root, *children)
