"""The HTML page, in a real browser where there is one."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from opcheck.report.picture import draw
from opcheck.results import Mismatch, Picture
from tests.baseline.runs import gate, result, run

MARKUP = "</script></template><img src=x onerror=alert(1)>"
PICTURE = Picture(rows=["....", "####", "..?.", "...#"], boundaries=[0, 2])
MISMATCH = Mismatch(tensor="out", shape=[4, 2, 2], index=[3, 1, 1], wrong=5, picture=PICTURE)

# Opens the page, untouched, in a frame, and acts on it as a user would.
DRIVER = """<iframe src="r.html" width="1200" height="900"></iframe><pre></pre><script>
onload = async () => {
  const page = frames[0].document, one = (s) => page.querySelector(s);
  const visible = (s) => [...page.querySelectorAll(s)].filter((e) => e.checkVisibility());
  const state = () => [one("#count").textContent, visible("#rows tr").length,
                       visible(".finding").length];
  const clear = () => (one("[type=reset]").click(), new Promise((go) => setTimeout(go, 20)));
  const set = (name, value) => {
    one(`[name=${name}]`).value = value;
    one(`[name=${name}]`).dispatchEvent(new Event("input", {bubbles: true}));
  };
  const seen = {start: state()};
  const [right, wrong, line] = ["right", "wrong", "boundary"].map(
    (name) => one(`.finding svg .${name}`).getBoundingClientRect());
  seen.picture = [wrong.top, line.top + line.height / 2, wrong.bottom].map(
    (y) => Math.round(4 * (y - right.top) / right.height));
  seen.bar = Math.round(100 * one(".used i").offsetWidth / one(".used").clientWidth);
  one("#more").click(); seen.more = state();
  set("dtype", "float16"); seen.dtype = state();
  one("#rows button").click(); seen.opened = visible("#rows svg").length;
  await clear(); set("text", "ONERROR"); seen.text = state();
  one("#rows button").click(); seen.markup = [one("#rows .case").textContent,
    one("#rows pre").textContent, page.images.length];
  one("#matrix a.fail").click(); seen.cell = state();
  await clear(); set("status", "pass"); one("#sort").click();
  seen.sorted = one("#rows .case").textContent;
  seen.links = visible(".finding summary").length + ":" +
    [...page.querySelectorAll(".finding a")].map((a) => a.href);
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""


def browse(page, folder):
    command = [
        shutil.which("chromium"),
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
        *("--no-sandbox",) * (os.geteuid() == 0),
        f"--user-data-dir={folder}/profile",
        *("--allow-file-access-from-files", "--virtual-time-budget=5000", "--dump-dom"),
        page.resolve().as_uri(),
    ]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_page_in_a_browser(tmp_path):
    report = run(
        *(result(f"fine{i}", ratio=0.75 if i == 70 else 0.1) for i in range(146)),
        *(result("b", "fail", dtype=d, mismatch=MISMATCH) for d in ("float32", "float16")),
        result(MARKUP, "error", op="shift", message=MARKUP, link="javascript:alert(1)"),
        result("known", "xfail", known="why", link="https://example.org/1"),
    )
    gate(report, "--html", "r.html")
    Path("driver.html").write_text(DRIVER)
    seen = re.search("<pre>(.*?)</pre>", browse(Path("driver.html"), tmp_path))[1]
    assert json.loads(html.unescape(seen)) == {
        "start": ["150 of 150", 100, 3],
        "picture": [1, 2, 4],
        "bar": 75,
        "more": ["150 of 150", 150, 3],
        "dtype": ["1 of 150", 1, 1],
        "opened": 1,
        "text": ["1 of 150", 1, 1],
        "markup": [f"shift/{MARKUP}", f"{MARKUP}\nknown  javascript:alert(1)", 0],
        "cell": ["2 of 150", 2, 1],
        "sorted": "scale/fine70",
        "links": "0:https://example.org/1",
    }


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
