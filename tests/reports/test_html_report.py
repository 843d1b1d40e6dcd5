"""The page, as Chromium shows it."""

import json
import os
import shutil
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from harness.commands.stressing import stress
from harness.errors import ProblemFault
from harness.reports import html_report
from harness.results.stress import (
    CostlyCase,
    Diagnosis,
    Doubt,
    Fix,
    FixHint,
    FixSearch,
    Report,
    Result,
    Role,
)
from harness.results.verdict import Verdict
from harness.settings.options import ProblemOptions
from tests.conftest import IN_CI

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
MARKUP = "</code></pre></title>\"'><img src=x id=planted><script>document.title=1</script>&amp;"


class Page:
    def __init__(self, driver, path):
        self.driver = driver
        self.path = path

    def open(self, report, width=1200, scheme="light"):
        self.path.write_text(html_report.render(report), encoding="utf-8")
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        for log in ("browser", "performance"):
            self.driver.get_log(log)  # Reading a log empties it.
        self.driver.get(self.path.as_uri())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [element.text for element in self.all(selector)]

    def names(self):
        return [Path(name).name for name in self.texts("tbody th")]

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def tab_to(self, element):
        for _ in range(30):
            self.press(Keys.TAB)
            if self.driver.switch_to.active_element == element:
                return
        pytest.fail(f"the keyboard does not reach {element.text}")

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait_until(self, condition):
        WebDriverWait(self.driver, 30, poll_frequency=0.05).until(lambda _: condition())

    def pasted(self):
        self.value("document.body.appendChild(document.createElement('textarea')).focus()")
        field = self.driver.switch_to.active_element
        field.send_keys(Keys.CONTROL, "v")
        return field.get_property("value")

    @contextmanager
    def without_scripts(self):
        self.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        try:
            yield
        finally:
            self.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})


@pytest.fixture(scope="module")
def driver():
    browser, chromedriver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and chromedriver):
        (pytest.fail if IN_CI else pytest.skip)("needs chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    # Chromium refuses to start as root with its sandbox on.
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(chromedriver)) as driver:
        yield driver


@pytest.fixture
def page(driver, tmp_path):
    return Page(driver, tmp_path / "report.html")


@pytest.fixture
def hostile(problem, wrong):
    """Markup, and a word too long for any screen, wherever text comes from outside."""
    text = MARKUP + "W" * 100
    data = text.encode()
    failed = wrong(
        text, input=data, actual=data, errors=(text,), facts=(text,), path=Path(text), drawing=text
    )
    fix = Fix(1, f"--- a\n+++ a\n@@ -1,1 +1,1 @@\n-{text}\n+{text}\n", 5, (Doubt(text),), text)
    results = (
        replace(failed, diagnosis=Diagnosis(text, text), notes=(text,), fix_search=FixSearch(fix)),
        Result(text, verdict=Verdict.CE, compiler_said=(text,)),
        Result("\udcff\u202e.py", error=text),
    )
    problem = replace(problem, name=text)
    fault = ProblemFault(text, data, {text: data})
    return Report("stress", problem, 7, results, warnings=(text,), error=fault)


def test_each_submission_shows_its_fix_or_its_hints(page, problem, wrong):
    diff = "--- a.py\n+++ a.py\n@@ -2,2 +2,2 @@\n s = 0\n-if a < b:\n+if a <= b:\n"
    searches = {
        "a.py": FixSearch(Fix(3, diff, 14_200)),
        "b.py": FixSearch(hints=(FixHint(7, "x = <b>", 9, 10),), edits=80),
        "c.rs": FixSearch(obstacle="it is in Rust"),
    }
    results = tuple(
        replace(wrong(name, input=name.encode()), fix_search=search)
        for name, search in searches.items()
    )
    page.open(Report("stress", problem, results=results))
    fixed, hinted, unsearched = page.texts(".entry")
    assert "the result passes 14,200 cases\nFix at a.py:3\n-if a < b:\n+if a <= b:" in fixed
    assert "No fix among 80 edits\nA hint, not a fix" in hinted
    assert "b.py:7  9 of 10  x = <b>" in hinted
    assert "No search for a fix: it is in Rust" in unsearched


def test_a_failure_shows_its_cause_answers_input_and_picture(page, judged_class, shrunk_board):
    page.open(judged_class)
    assert page.texts(".summary") == ["1 passed, 4 failed"]
    assert page.texts("#mistake-1 h2") == ["optional-ladders 2 programs"]
    assert "Ladders are treated as optional" in page.texts("#mistake-1 .cause")[0]
    assert page.texts("#mistake-1 [open] .answers code") == ["4", "3"]
    assert page.texts("#mistake-1 .case code") == ["\n".join(shrunk_board)]
    assert "best route" in page.texts("#mistake-1 .facts")[0]
    assert "KeyError: 'lost'" in page.texts("#mistake-2")[0]
    assert "SyntaxError" in page.texts("#mistake-3")[0]
    (picture,) = page.all("#mistake-1 img")
    assert "3 jumps" in picture.accessible_name
    page.wait_until(lambda: picture.get_property("naturalWidth") > 0)


def test_a_row_leads_to_its_own_failure_and_opens_it(page, judged_class):
    page.open(judged_class)
    page.driver.find_element(By.PARTIAL_LINK_TEXT, "student10.py").click()
    page.wait_until(lambda: page.all(":target[open]"))
    assert page.texts(":target summary")[0].endswith("student10.py")


def test_the_table_sorts_by_keyboard(page):
    counts = {"s10.py": 1000, "s9.py": 20, "s100.py": 3}
    results = [Result(name, verdict=Verdict.AC, cases=cases) for name, cases in counts.items()]
    page.open(Report("stress", None, results=tuple(results)))
    program, _, _, cases, *_ = page.all("th button")
    page.tab_to(program)
    assert program.value_of_css_property("outline-style") == "solid"
    page.press(Keys.ENTER)
    assert page.names() == ["s9.py", "s10.py", "s100.py"]
    assert page.texts("[aria-sort=ascending]") == ["Program"]
    page.tab_to(cases)
    page.press(Keys.SPACE, Keys.SPACE)
    assert page.names() == ["s10.py", "s9.py", "s100.py"]
    assert page.texts("[aria-sort]") == page.texts("[aria-sort=descending]") == ["Cases"]


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_the_input_is_copied_by_keyboard(page, wrong, clipboard_api):
    input = f"\n<{clipboard_api}>\t한  \n2"
    page.open(Report("stress", None, results=(wrong(input=input.encode()),)))
    if not clipboard_api:
        page.value("delete Navigator.prototype.clipboard")
    page.tab_to(*page.all(".case button"))
    page.press(Keys.ENTER)
    page.wait_until(lambda: page.texts(".case button") == ["Copied"])
    assert page.pasted() == input


@pytest.mark.parametrize(
    ("fields", "caveat"),
    [
        ({"whole": False}, "only the start"),
        ({"input": b"1\n" * 200_000}, "only the start"),
        ({"input": b"\xff\0"}, "shown escaped"),
    ],
    ids=["cut in the result", "cut on the page", "binary"],
)
def test_an_inexact_input_says_so_and_cannot_be_copied(page, wrong, fields, caveat):
    page.open(Report("stress", None, results=(wrong(**fields),)))
    assert caveat in page.texts(".case .aside")[0]
    assert not page.all(".case button")
    assert page.path.stat().st_size < 150_000


def test_names_and_outputs_stay_text(page, hostile):
    page.open(hostile)
    assert not page.all("#planted")
    assert len(page.all("script")) == 1
    assert page.driver.title.startswith(MARKUP)
    assert page.texts("tbody th")[2] == r"\xff\u202e.py"
    for selector in ("h1", "tbody th", ".alert code", ".drawing code", ".pane.bad code"):
        assert page.texts(selector)[0].startswith(MARKUP), selector


def test_nothing_overflows_a_phone(page, judged_class, hostile):
    for report in (judged_class, hostile):
        page.open(report, width=375)
        for box in ("document.documentElement", "document.querySelector('.table')"):
            assert page.value(f"{box}.scrollWidth - {box}.clientWidth") == 0, box


def test_the_page_asks_for_nothing_and_may_not(page, judged_class, write):
    page.open(judged_class)
    events = [json.loads(e["message"])["message"] for e in page.driver.get_log("performance")]
    sent = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
    asked = {each["request"]["url"] for each in sent if each["documentURL"].startswith("file:")}
    assert {url for url in asked if not url.startswith("data:")} == {page.path.as_uri()}
    assert page.driver.get_log("browser") == []

    write("beside.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>')
    load = "Object.assign(new Image(), {src: 'beside.svg'}).decode()"
    assert page.value(f"{load}.then(() => 'loaded', () => 'refused')") == "refused"


def test_it_reads_without_scripts_and_offers_no_dead_buttons(page, judged_class):
    with page.without_scripts():
        page.open(judged_class)
        assert len(page.names()) == 5
        assert page.texts("#mistake-1 [open] .answers code") == ["4", "3"]
        assert not [button for button in page.all("button") if button.is_displayed()]


@pytest.mark.parametrize(("scheme", "dark"), [("light", False), ("dark", True)])
def test_it_follows_the_colour_scheme(page, scheme, dark):
    page.open(Report("stress", None), scheme=scheme)
    paper, ink = (
        int(page.value(rf"getComputedStyle(document.body).{part}.match(/\d+/)[0]"))
        for part in ("backgroundColor", "color")
    )
    assert (ink - paper if dark else paper - ink) > 180


def test_every_other_kind_of_result_is_shown(page, problem, wrong):
    known = {"role": Role.KNOWN_WRONG, "expected": frozenset({Verdict.WA})}
    costly = CostlyCase(b"9 9\n", 120, 0.4, 0, ("a long queue",))
    results = (
        Result("ref.py", Role.REFERENCE, verdict=Verdict.AC, cases=9),
        replace(wrong("caught.py"), **known),
        Result("missed.py", verdict=Verdict.AC, cases=9, **known),
        Result("a.kt", error="no compiler"),
        Result("late.py", cases=2),
        Result("slow.py", verdict=Verdict.AC, cases=9, costly=costly, notes=("ran cold",)),
    )
    page.open(Report("stress", problem, 7, results, warnings=("no bwrap",), interrupted=True))
    assert list(zip(page.texts("tbody .badge"), page.texts(".finding"), strict=True)) == [
        ("✓ AC", "agrees on 9 cases"),
        ("✓ WA", "caught: wrong answer"),
        ("✗ AC", "passed 9 cases, but should get WA"),
        ("?", "no compiler"),
        ("?", "stopped after 2 cases"),
        ("✓ AC", "passed 9 cases, but one is costly"),
    ]
    assert page.texts("tbody a") == ["missed.py", "a.kt", "slow.py"]
    assert page.texts(".alert > :first-child") == ["The run was interrupted", "Warning: no bwrap"]
    for told in ("120× the median", "a long queue", "note: ran cold", "9 9"):
        assert told in page.texts("#remarks")[0]


def test_a_class_that_fails_on_one_input_gets_one_picture(problem, wrong):
    results = tuple(wrong(f"{number}.py", picture="<svg/>") for number in range(300))
    html = html_report.render(Report("stress", problem, 7, results))
    assert (html.count("<img"), html.count("<details")) == (1, 300)


def test_marks_and_cases_are_shown_by_group(page, write, tmp_path):
    name = "<b id=planted>&amp;"
    groups = [
        {"name": name, "points": 40, "cases": ["b", "d"]},
        {"name": "large", "points": 60, "cases": ["a", "e"], "all_or_nothing": False},
    ]
    write("problem.yaml", json.dumps({"format": 1, "groups": groups}))
    for case, text in zip("abcde", "21111", strict=True):
        write(f"cases/{case}.in", text)
        write(f"cases/{case}.out", text)
    programs = [write("echo.py", "print(input())"), write("one.py", "print(1)")]
    request = stress.Request(
        tuple(map(str, programs)), problem=ProblemOptions(tmp_path), judging=True, keep_going=True
    )
    page.open(stress.run(request))
    by_group, by_case = "[aria-labelledby=groups]", "[aria-labelledby=marks]"
    assert page.texts(f"{by_group} .points") == [f"{name} of 40", "large of 60"]
    assert page.texts(f"{by_group} tbody td") == ["100", "40", "60", "70", "40", "30"]
    spans = [(th.text, th.get_property("colSpan")) for th in page.all(f"{by_case} th.group")]
    assert spans == [(name, 2), ("large", 2), ("no group", 1)]
    assert page.texts(f"{by_case} .upright") == list("bdaec")
    assert page.texts(f"{by_case} tbody tr:last-child td") == ["70", *"✓✓W✓✓"]
    assert not page.all("#planted")
    page.all(f"{by_group} .points button")[1].click()
    assert page.texts(f"{by_group} tbody .score") == ["70", "100"]
