"""ConExp's XML, ``.cex``, and its ``object:attribute;attribute`` lines, ``.oal``."""

import logging
from html import escape
from typing import Any, BinaryIO
from xml.etree.ElementTree import fromstring

from conlat.core.context import Context
from conlat.core.sets import Lists
from conlat.formats import listing
from conlat.formats.markup import check_xml
from conlat.formats.source import Source


def read(source: Source) -> Context:
    """Read the first context of a ``.cex`` file."""
    contexts = _parse(source).findall("Contexts/Context")
    if not contexts:
        raise source.error("this XML has no Contexts/Context, so it is not a ConExp file")
    if len(contexts) > 1:
        logging.getLogger("conlat").warning(
            "%s has %d contexts; reading the first.", source.name, len(contexts)
        )
    attributes = contexts[0].findall("Attributes/Attribute")
    objects = contexts[0].findall("Objects/Object")
    places = {each.get("Identifier"): at for at, each in enumerate(attributes)}
    if len(places) < len(attributes) or None in places:
        raise source.error("each Attribute needs an Identifier of its own")
    names = [[each.findtext("Name", "") for each in side] for side in (objects, attributes)]
    rows = []
    for name, each in zip(names[0], objects, strict=True):
        keys = [has.get("AttributeIdentifier") for has in each.iterfind("Intent/HasAttribute")]
        for key in set(keys).difference(places):
            raise source.error(
                f"object {name!r} has attribute {key!r}, but no such Identifier exists"
            )
        rows.append([places[key] for key in keys])
    return Context(Lists.of(rows, len(places)), *names)


def _parse(source: Source) -> Any:
    from defusedxml import DefusedXmlException, ElementTree

    # Only a DOCTYPE can declare entities, and the parser that refuses them is five times slower.
    parse = ElementTree.fromstring if "<!DOCTYPE" in source.text else fromstring
    try:
        return parse(source.text.lstrip())
    except DefusedXmlException:
        raise source.error("it declares XML entities, which are refused; write them out") from None
    except ElementTree.ParseError as error:
        cause = f"the XML is malformed or cut short ({str(error).partition(':')[0]})"
        raise source.error(cause, error.position[0]) from None


def _name(name: str) -> str:
    return (
        "<Name>"
        + escape(check_xml(name, "a ConExp file"), False).replace("\r", "&#13;")
        + "</Name>"
    )


def write(context: Context, file: BinaryIO) -> None:
    """Write a ``.cex`` file."""
    file.write(
        b'<?xml version="1.0" encoding="UTF-8"?>\n<ConceptualSystem>'
        b'<Version MajorNumber="1" MinorNumber="0"/>\n'
        b'<Contexts><Context Identifier="0" Type="Binary">\n<Attributes>\n'
    )
    for at, name in enumerate(context.attributes):
        file.write(f'<Attribute Identifier="{at}">{_name(name)}</Attribute>\n'.encode())
    file.write(b"</Attributes>\n<Objects>\n")
    for name, row in zip(context.objects, context.rows, strict=True):
        intent = "".join(f'<HasAttribute AttributeIdentifier="{at}"/>' for at in row)
        file.write(f"<Object>{_name(name)}<Intent>{intent}</Intent></Object>\n".encode())
    file.write(
        b'</Objects>\n</Context></Contexts>\n<RecalculationPolicy Value="Clear"/><Lattices/>'
        b"</ConceptualSystem>\n"
    )


def read_lists(source: Source) -> Context:
    """Read an ``.oal`` file."""
    objects, rows = [], []
    for number, text in listing.numbered_lines(source):
        # A Chinese keyboard types the full-width marks.
        colon = ":" if ":" in text else "："
        name, found, owned = text.partition(colon)
        if text and not found:
            raise source.error("expected object:attribute;attribute, but found no colon", number)
        if text:
            objects.append(listing.Line(number, name.strip()))
            rows.append(list(filter(None, map(str.strip, owned.replace("；", ";").split(";")))))
    if not objects:
        raise source.error("the file is empty")
    return Context(dict(zip(listing.distinct_names(objects, "object", source), rows, strict=True)))
