"""Matplotlib's SVG at a third of the size, so that thousands of frames fit in the site."""

import re
from xml.etree import ElementTree

SVG = "http://www.w3.org/2000/svg"
ElementTree.register_namespace("", SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def compact(svg: bytes) -> bytes:
    """The same picture without idle groups, long decimals or repeated styles."""
    root, classes = ElementTree.fromstring(svg), dict[str, str]()
    for element in reversed(list(root.iter())):  # children before their parents
        element[:] = [kept for child in element for kept in _unwrapped(child)]
        element.tail = None
        if len(element):
            element.text = None
        if element.get("transform", "").startswith("rotate(-0 "):
            del element.attrib["transform"]
        for name in element.attrib.keys() & {"d", "x", "y"}:
            short = re.sub(r"\d+\.\d{3,}", lambda m: f"{float(m[0]):.2f}", element.attrib[name])
            element.set(name, " ".join(short.split()))
        if style := element.attrib.pop("style", None):
            element.set("class", classes.setdefault(style, f"s{len(classes)}"))
    sheet = ElementTree.SubElement(root, f"{{{SVG}}}style")
    sheet.text = "".join(f".{name}{{{style}}}" for style, name in classes.items())
    return ElementTree.tostring(root, encoding="unicode").encode()


def _unwrapped(element: ElementTree.Element) -> list[ElementTree.Element]:
    is_idle = element.tag == f"{{{SVG}}}g" and element.attrib.keys() <= {"id"}
    return list(element) if is_idle else [element]
