"""The page, in headless Chromium."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import conlat
from conlat.api.drawing import render
from conlat.core.records import as_text
from tests.drawing.helpers import ANIMALS, AWKWARD, GRADED, awkward_lattice, lattice_of, program
from tests.naive import drawing as naive
from tests.strategies import contranominal

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
LABEL_BOXES = """labels => labels.map(label => label.getBoundingClientRect())
    .map(box => [box.left, box.top, box.right, box.bottom])"""


@pytest.fixture(scope="module")
def browser():
    executable = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=FLAGS)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a result's page, which must then log nothing and request nothing."""
    page, file, events = browser.new_page(offline=True), tmp_path / "page.html", []
    page.set_default_timeout(20_000)
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(str(error)))
    page.on("request", lambda request: request.url == file.as_uri() or events.append(request.url))

    def open_page(result):
        conlat.draw(result, file)
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert events == []


@pytest.fixture(scope="module")
def animals():
    return conlat.draw(ANIMALS)


def node(page, concept):
    return page.locator(f'.node[data-concept="{int(concept)}"]')


def nodes(page, selector=""):
    found = page.locator(f".node{selector}")
    return sorted(found.evaluate_all("nodes => nodes.map(node => Number(node.dataset.concept))"))


def middle(page, concept):
    box = node(page, concept).bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def listed(page):
    """The sets in the details: the intent's, the extent's, and any others."""
    lists = page.locator("#details ul:has(span), #details ul:empty").all()
    return [tuple(one.locator("span").all_text_contents()) for one in lists]


def sets_of(concept):
    def words(side):
        is_graded = isinstance(side, dict)
        return tuple(as_text(dict([one]))[1:-1] for one in side.items()) if is_graded else side

    fields = (concept.intent, concept.extent)
    return [words(side) for one in fields for side in (one if hasattr(one, "negative") else [one])]


def search(page, text):
    page.fill("#search", text)
    page.keyboard.press("Enter")


def drag(page, start, by):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*(np.add(start, by).tolist()), steps=2)
    page.mouse.up()


def download(page, button):
    with page.expect_download() as started:
        page.click(button)
    return started.value.path()


def test_a_click_shows_a_concept_with_its_filter_ideal_and_rectangle(visit, animals):
    page, lattice = visit(animals), animals.lattice
    concept = lattice.find(attributes=["swims", "hunts"])
    node(page, concept).click()
    assert listed(page) == [concept.intent, concept.extent]
    assert nodes(page, ".filter") == [one.index for one in lattice.filter(concept)]
    assert nodes(page, ".ideal") == [one.index for one in lattice.ideal(concept)]
    assert page.locator("td.positive").all_text_contents() == ["×"] * 4
    assert page.locator("th.positive").all_text_contents() == [*concept.intent, *concept.extent]


def test_search_finds_objects_and_attributes(visit, animals):
    page, lattice = visit(animals), animals.lattice
    search(page, "PENG")
    assert nodes(page, ".chosen") == [lattice.object_concept("penguin").index]
    page.fill("#search", "s")
    page.get_by_role("option", name="swims").click()
    assert nodes(page, ".chosen") == [lattice.attribute_concept("swims").index]
    page.fill("#search", "whale")
    assert page.text_content("#matches") == "No such name"


def test_the_slider_hides_concepts_here_and_in_the_download(visit, animals):
    page = visit(animals)
    page.fill("#support", "3")
    kept = np.flatnonzero(animals.lattice.supports >= 3).tolist()
    assert nodes(page, ":visible") == kept
    picture = ElementTree.parse(download(page, "#download-svg"))
    assert len(picture.findall(".//*[@class='node']")) == len(kept)
    assert "hunts" in [text.text for text in picture.findall(".//{*}text")]


def test_panning_and_zooming(visit, animals):
    page = visit(animals)
    first = middle(page, 0)
    drag(page, (20, 100), (30, 40))
    assert np.allclose(middle(page, 0), first + np.array([30, 40]), atol=0.5)
    span = middle(page, 1) - middle(page, 0)
    page.dispatch_event("#canvas", "wheel", {"deltaY": -120})
    assert np.allclose(middle(page, 1) - middle(page, 0), 1.3 * span, atol=0.5)
    page.click("#zoom-fit")
    assert np.allclose(middle(page, 0), first, atol=0.5)


def test_dragging_keeps_the_order_and_draw_takes_the_positions_back(visit, animals):
    page, lattice = visit(animals), animals.lattice
    moved = lattice.attribute_concept("swims").index
    before = middle(page, moved)
    drag(page, before, (90, -before[1] + 5))
    assert middle(page, moved)[0] == pytest.approx(before[0] + 90, abs=1)
    assert middle(page, lattice.top)[1] < middle(page, moved)[1] < before[1]
    again = conlat.draw(lattice, positions=download(page, "#download-positions"))
    shown = np.array([middle(page, index) for index in range(len(lattice))]) * (1, -1)
    shown -= shown.min(axis=0)
    assert np.allclose(again.positions / again.positions.max(), shown / shown.max(), atol=0.002)


def test_the_keyboard_alone_is_enough(visit, animals):
    page, lattice = visit(animals), animals.lattice
    page.keyboard.press("/")
    page.keyboard.type("owl\n")
    owl = lattice.object_concept("owl")
    before = middle(page, owl)
    page.keyboard.press("Shift+ArrowRight")
    assert middle(page, owl)[0] > before[0]
    page.keyboard.press("ArrowUp")
    assert lattice[nodes(page, ".chosen")[0]] in lattice.upper_covers(owl)
    page.keyboard.press("Escape")
    assert nodes(page, ".chosen") == []


def test_names_stay_text(visit):
    page = visit(awkward_lattice())
    assert set(page.locator("#canvas text").all_text_contents()) > set(AWKWARD)
    assert page.locator("thead span").all_text_contents() == AWKWARD
    search(page, "</scr")
    assert listed(page) == [("</script>",), ("</script>!",)]
    picture = ElementTree.parse(download(page, "#download-svg"))
    assert {text.text for text in picture.findall(".//{*}text")} > set(AWKWARD)


@pytest.mark.parametrize("kind", ["object", "oe", "aep", "fuzzy", "iceberg"])
def test_every_kind_shows_its_sets_and_gives_its_positions(visit, kind):
    if kind == "fuzzy":
        lattice = conlat.fuzzy.lattice(GRADED)
    else:
        options = {"min_support": 2} if kind == "iceberg" else {"kind": kind}
        lattice = lattice_of("g:ab h:ac i:b", **options)
    diagram = conlat.draw(lattice)
    page = visit(diagram)
    for concept in lattice:
        page.mouse.click(*middle(page, concept))
        assert listed(page) == sets_of(concept)
    again = conlat.draw(lattice, positions=download(page, "#download-positions"))
    assert np.allclose(again.positions, diagram.positions, atol=0.02)


def test_a_large_lattice_is_explored_by_neighbourhoods(visit):
    lattice = conlat.lattice(contranominal(11))
    page = visit(lattice)
    assert nodes(page, ".chosen") == [lattice.top.index]
    search(page, "10")
    page.locator("#details button").last.click()
    concept = lattice[nodes(page, ".chosen")[0]]
    assert concept.support == 0
    page.keyboard.press("ArrowUp")
    concept = lattice[nodes(page, ".chosen")[0]]
    assert listed(page) == sets_of(concept)
    near = [concept, *lattice.upper_covers(concept), *lattice.lower_covers(concept)]
    assert len(nodes(page)) == 10
    assert set(nodes(page)) < {one.index for one in near}


def test_a_lattice_of_no_concepts(visit):
    page = visit(lattice_of("g:a", min_support=2))
    search(page, "g")
    assert page.text_content("#legend") == "No concepts."


def test_the_triadic_view_shows_the_lattice_of_any_slice(visit):
    context = conlat.triadic.Context(np.random.default_rng(0).random((4, 4, 3)) < 0.65)
    found = conlat.triadic.concepts(context)
    page = visit(found)
    for axis, noun in enumerate(["objects", "attributes", "conditions"]):
        page.select_option("#axis", label=noun)
        page.get_by_label("1", exact=True).check()
        expected = conlat.lattice(context.slice(**{noun: ["0", "1"]}))
        assert page.locator("#canvas line").count() == len(expected.covers)
        assert naive.overlapping(page.locator(".label").evaluate_all(LABEL_BOXES)) == []
        shown = set()
        for index in nodes(page):
            page.mouse.click(*middle(page, index))
            columns, rows, third = listed(page)
            shown.add((rows, columns))
            sides = [rows, columns]
            sides.insert(axis, third)
            assert tuple(sides) in {(one.extent, one.intent, one.modus) for one in found}
        assert shown == {(concept.extent, concept.intent) for concept in expected}


def test_a_triadic_context_has_the_page_of_its_concepts():
    context = conlat.triadic.Context([("g", "a", "A"), ("h", "b", "A")])
    assert render(context, "html") == render(conlat.triadic.stream(context), "html")


def test_labels_do_not_overlap_as_a_browser_sets_them(browser):
    names = ["WWW MMM", "会飞的动物", "Ærøskøbing", "Жужжащий шмель", "illicit", "@%&"]
    context = {" & ".join(pair): pair for pair in combinations(names, 2)}
    page = browser.new_page()
    page.set_content(render(context, "svg").decode())
    boxes = page.locator(".labels > *").evaluate_all(LABEL_BOXES)
    assert len(boxes) == 6 + 15 + 2
    assert naive.overlapping([(a, b + 1, c, d - 1) for a, b, c, d in boxes]) == []
