"""The HTML page in a real browser, opened from a file as users do."""

import json
import re
import shlex
import shutil
from collections import Counter
from contextlib import chdir
from pathlib import Path
from urllib.parse import urlencode

import pytest

from opcheck.report import page as page_module
from opcheck.report.picture import draw
from opcheck.results import Mismatch, Picture
from tests.baseline.runs import BASELINE, gate, record, result, run

MARKUP = "</script></template><img src=x onerror=alert(1)>"
PICTURE = Picture(rows=["....", "####", "..?.", "...#"], boundaries=[0, 2])
MISMATCH = Mismatch(tensor="out", shape=[4, 2, 2], index=[3, 1, 1], wrong=5, picture=PICTURE)
NAN = MISMATCH.model_copy(update={"nonfinite": 5})
LONG = "edge[D=9,gate_activation=identity,is_reverse=true,values=large,x=empty_first]"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--single-process",
]


@pytest.fixture(scope="module")
def tab():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        browser.close()


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """The folder of a report that has something of everything."""
    with chdir(tmp_path_factory.mktemp("mixed")):
        gate(*mixed_run(), "--html", "r.html")
        return Path.cwd()


@pytest.fixture
def browse(tab, mixed):
    """Opens the page of a report. The mixed one stays loaded, which saves most of the time."""
    errors = []

    def note(error):
        errors.append(error)

    def opened(report=None, fragment="#", width=1100):
        if report:
            gate(report, "--html", "r.html")
        tab.set_viewport_size({"width": width, "height": 400})
        tab.goto(((Path.cwd() if report else mixed) / "r.html").as_uri() + fragment)
        tab.evaluate("dispatchEvent(new Event('hashchange'))")  # so as not to wait for it
        return tab

    tab.on("pageerror", note)
    yield opened
    tab.remove_listener("pageerror", note)
    assert errors == []


def mixed_run():
    record(run(result("gone"), result("known", "fail", ratio=9.0), result("mended", "fail")))
    report = run(
        *(result(f"fine{i}", ratio=0.75 if i == 70 else 0.1) for i in range(140)),
        result("rough", dtype="float16", ratio=0.5, grade="standard"),
        result("b", "fail", ratio=30.0, mismatch=MISMATCH, message="in single"),
        result("b", "fail", ratio=2.0, mismatch=MISMATCH, message="in half", dtype="float16"),
        result(LONG, "fail", mismatch=NAN, check="grad", message="got nan " + "x" * 150),
        result("dies", "crash", backend="other"),
        result("known", "fail", ratio=9.0),
        result("mended"),
        result("answer", backend="reference", check="reference"),
        result("c", "unsupported", message="packed only"),
        *(
            result(op=f"op{i}", status="unsupported", message=f"no kernel for op{i}")
            for i in range(3)
        ),
    )
    return report, *BASELINE


def shown(page, selector):
    return page.locator(selector).filter(visible=True).all_inner_texts()


def test_sorting_by_ratio_puts_the_worst_first(browse):
    page = browse()
    page.click("#sort")
    assert shown(page, "#rows .number")[:7] == ["crash", "NaN", "30", "9", "2", "0.75", "0.5"]


def test_the_worst_failures_of_a_large_report_have_details(browse, monkeypatch):
    monkeypatch.setattr(page_module, "_DETAIL_BUDGET", 10_000)
    mild = [result(f"a{i}", "fail", ratio=2.0 + i, mismatch=MISMATCH) for i in range(50)]
    page = browse(run(*mild, result("z", "fail", mismatch=NAN, message="out[3]\ngot nan")))
    for case, pictures in [("a0", 0), ("a49", 1), ("z", 2)]:
        page.click(f"#rows button:text-is('scale/{case}')")
        assert page.locator(".opened svg").count() == pictures
    assert shown(page, ".opened pre")[0] == "out[3]\ngot nan"


def test_the_keyboard_reaches_a_button_that_copies_the_rerun_line(browse):
    page = browse(run(result("it's", "fail")))
    page.focus(".finding summary")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Copied").wait_for()
    assert shlex.split(page.evaluate("navigator.clipboard.readText()")) == [
        *("opcheck", "run", "-b", "mine.py", "--case", "scale/it's"),
        *("--dtype", "float32", "--check", "output"),
    ]


def test_the_cards_follow_the_filters(browse):
    page = browse()
    assert "and 1 more like it" in shown(page, ".finding .more")
    page.select_option("[name=dtype]", "float16")
    assert shown(page, ".finding summary") == ["new FAIL scale/b mine  float16  output"]
    assert shown(page, ".finding pre") == ["in half"]
    page.click("[type=reset]")
    assert "in single" in shown(page, ".finding pre")


def test_back_brings_back_the_filters_and_applies_them(browse):
    page = browse()
    page.select_option("[name=dtype]", "float16")
    page.select_option("[name=status]", "fail")
    page.goto("about:blank")
    for status, count in [("fail", "1 of 152"), ("", "2 of 152")]:
        page.go_back()
        page.get_by_text(count).wait_for()
        assert [page.input_value(f"[name={n}]") for n in ("dtype", "status")] == ["float16", status]


def test_new_known_and_fixed_look_different(browse):
    page = browse()
    assert shown(page, "header .badge") == ["4 new", "1 lost", "1 fixed", "1 known"]
    colour = "node => getComputedStyle(node).color"
    cells = [page.locator(f"#rows td.{each}").first for each in ("fail", "xfail", "xpass", "pass")]
    assert len({cell.evaluate(colour) for cell in cells}) == 4
    assert shown(page, "#failures .id").count("scale/mended") == 0
    page.click("header .fixed")
    assert shown(page, "#rows .case") == shown(page, ".finding .id") == ["scale/mended"]


@pytest.mark.parametrize("wanted", [{}, {"dtype": "float16"}, {"check": "output", "op": "scale"}])
def test_every_count_is_that_of_the_json_under_the_same_filter(browse, mixed, wanted):
    page = browse(fragment=f"#{urlencode(wanted)}")
    results = json.loads((mixed / "out.json").read_text())["results"]
    matching = [each for each in results if wanted.items() <= each.items()]
    assert page.inner_text("#count") == f"{len(matching)} of {len(results)}"
    counts = Counter()
    for count, status in map(str.split, shown(page, "#matrix a:not(.lost)")):
        counts[status] += int(count)
    assert counts == Counter(each["status"] for each in matching)
    standard = sum(each.get("grade") == "standard" for each in matching)
    assert shown(page, "#matrix .first span") == [f"({standard} standard)"] * standard


def test_a_count_leads_to_as_many_results(browse):
    page = browse()
    follow = """links => links.map((link) => {
        link.click();
        const counts = [link, document.querySelector("#count")].map((e) => parseInt(e.textContent));
        document.querySelector("[type=reset]").click();
        return counts;
    })"""
    counts = page.eval_on_selector_all("#matrix a, header .badge", follow)
    assert len(counts) == 13
    assert [pair for pair in counts if pair[0] != pair[1]] == []


@pytest.mark.parametrize("width", [360, 800, 1030])
def test_nothing_is_cut_off_in_a_narrow_window(browse, width):
    page = browse(width=width)
    page.click("#rows button:has-text('edge')")
    beyond = "nodes => nodes.filter((e) => e.getBoundingClientRect().right > innerWidth).length"
    assert page.eval_on_selector_all("td, th, pre, svg, button, select", beyond) == 0


def test_an_opened_row_closes(browse):
    page = browse()
    name = page.locator("#rows button").first
    for close in (name.click, lambda: page.click(".close"), lambda: page.keyboard.press("Escape")):
        name.click()
        assert page.locator(".opened").count() == 1
        close()
        assert page.locator(".opened").count() == 0


def test_a_link_leads_to_its_result_though_the_filters_hide_it(browse):
    page = browse(fragment="#text=fine139")
    page.click("#rows button")
    link = page.get_attribute(".opened a", "href")
    page.goto(page.url.partition("#")[0] + link + "&status=crash")
    page.wait_for_selector(".linked + .opened")
    assert shown(page, ".linked .case") == ["scale/fine139"]
    assert 0 < page.locator(".linked").bounding_box()["y"] < 400
    assert page.input_value("[name=status]") == ""
    page.click("#lost-passes .to-row")
    assert shown(page, ".linked .case") == ["scale/gone"]
    page.goto(page.url.partition("#")[0] + "#result=nothing")
    page.get_by_text("not in this report").wait_for()


def test_the_map_and_the_bar_are_drawn_to_scale(browse):
    page = browse()
    whole, wrong, line = (
        page.locator(f".finding svg .{name}").first.bounding_box()
        for name in ("right", "wrong", "boundary")
    )
    places = [wrong["y"], line["y"] + line["height"] / 2, wrong["y"] + wrong["height"]]
    assert [round(4 * (y - whole["y"]) / whole["height"]) for y in places] == [1, 2, 4]
    assert page.locator("#rows .map svg").count() == 3
    assert shown(page, ".used") == ["75%", "50%"]


def test_users_text_stays_text(browse):
    hostile = result(MARKUP, "error", message=MARKUP, link="javascript:alert(1)")
    page = browse(run(hostile, result("k", "xfail", known="why", link="https://example.org/1")))
    page.fill("[name=text]", "ONERROR")
    page.click("#rows button")
    assert shown(page, "#rows .case") == [f"scale/{MARKUP}"]
    assert shown(page, "#rows pre") == [f"{MARKUP}\nknown  javascript:alert(1)"]
    assert page.locator("img").count() == 0
    assert page.locator(".detail a").all_text_contents() == ["https://example.org/1"]


def test_the_worst_cell_of_a_map_whose_last_axis_runs_across():
    picture = Picture(rows=["..."] * 7 + ["..#"], axes_down=2)
    drawing = draw(Mismatch(tensor="x", shape=[2, 4, 3], index=[1, 3, 2], wrong=1, picture=picture))
    assert drawing.worst == (2 * drawing.cell[0], 7 * drawing.cell[1])


def test_the_page_loads_nothing_and_shows_failures_without_its_script():
    gate(run(result(status="fail", message="out[3, 1, 1]", mismatch=MISMATCH)), "--html", "r.html")
    page = Path("r.html").read_text(encoding="utf-8")
    assert not re.search(r"src=|<link|url\(|@import|https?:", page)
    static = page[: page.index("<template>")]
    assert "out[3, 1, 1]" in static
    assert "<svg" in static


def test_a_picture_of_a_large_tensor_keeps_its_places():
    picture = Picture(
        rows=["..", "..", ".#"], rows_per_cell=10, columns_per_cell=6, boundaries=[15]
    )
    drawing = draw(
        Mismatch(tensor="x", shape=[30, 3, 4], index=[29, 1, 2], wrong=1, picture=picture)
    )
    across, down = drawing.cell
    assert (drawing.worst, drawing.boundaries) == ((across, 2 * down), [1.5 * down])
    assert "a cell is 10 rows by 6 columns" in drawing.caption
