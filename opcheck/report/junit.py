"""The report as JUnit XML. It holds a failure or an error exactly when the exit status is not 0."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from opcheck.report.findings import caveats, explanation, log_tail, lost_results, reason
from opcheck.report.rerun import export_command, rerun
from opcheck.report.tally import verdict_of
from opcheck.report.text import one_line, plain, shorten
from opcheck.results import DEFAULT_FORM, Report, Result

_ERRORS = ("error", "crash", "timeout")
_LONGEST_SUMMARY = 300
_TEXT_BUDGET = 8 * 2**20  # GitLab refuses a file of 30 MB, and a broken backend can fail everything


def junit_text(report: Report) -> str:
    root = Element("testsuites", name="opcheck")
    suites = _suites(report)
    for index, problem in enumerate(verdict_of(report).problems, 1):
        case = Element("testcase", classname="opcheck", name=f"run as asked ({index})", time="0")
        SubElement(case, "error", type="problem", message=_summary(problem)).text = plain(problem)
        suites["opcheck"].append(case)
    declared = {
        one_line(f"{backend.name}.{op}"): one_line(words)
        for backend in report.backends
        for op, words in backend.declared.items()
    }
    for name, cases in suites.items():
        suite = SubElement(root, "testsuite", name=name)
        if report.started:  # Ant's schema has no zone
            suite.set("timestamp", one_line(report.started.removesuffix("+00:00")))
        if name in declared:
            properties = SubElement(suite, "properties")
            SubElement(properties, "property", name="declared", value=declared[name])
        suite.extend(cases)
        suite.attrib |= _counts(cases)
    totals = _counts([case for cases in suites.values() for case in cases])
    del totals["skipped"]  # Jenkins's schema has it on a suite only
    root.attrib |= totals
    indent(root, " ")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suites(report: Report) -> dict[str, list[Element]]:
    fails = verdict_of(report).fails
    lost = {result.key: result for result in lost_results(report)}
    ran = {result.key: result for result in report.results}
    suites: dict[str, list[Element]] = defaultdict(list)
    budget = _TEXT_BUDGET
    for key, result in sorted((ran | lost).items()):
        case = _testcase(result)
        suites[case.attrib["classname"]].append(case)
        if fails(result):
            kind = "lost" if key in lost else result.status
            lines = explanation(result)
            tag = "error" if kind in _ERRORS else "failure"
            node = SubElement(case, tag, type=kind, message=_summary("; ".join(lines) or kind))
            if budget > 0:
                command = [f"rerun  {rerun(result, report)}"] if key in ran else []
                files = [f"files  {line}"] if (line := export_command(result, report)) else []
                node.text = "\n".join([*lines, *log_tail(result), *files, *command])
                budget -= len(node.text)
        elif result.status != "pass":
            why = reason(result) or result.message.partition("\n")[0]
            SubElement(case, "skipped", message=_summary(f"{result.status}{why and ': '}{why}"))
        elif notes := [f"{result.grade} grade"] * bool(result.grade) + caveats(result):
            SubElement(case, "system-out").text = "\n".join(notes)
    return suites


def _testcase(result: Result) -> Element:
    form = f" {result.form}" if result.form != DEFAULT_FORM else ""
    return Element(
        "testcase",
        classname=one_line(f"{result.backend}.{result.op}"),
        name=one_line(f"{result.case}{form} {result.dtype} {result.check}"),
        time=f"{result.seconds:.3f}",
    )


def _summary(text: str) -> str:
    return shorten(one_line(text), _LONGEST_SUMMARY)


def _counts(cases: list[Element]) -> dict[str, str]:
    tags = [child.tag for case in cases for child in case]
    return {
        "tests": str(len(cases)),
        "failures": str(tags.count("failure")),
        "errors": str(tags.count("error")),
        "skipped": str(tags.count("skipped")),
        "time": f"{sum(float(case.attrib['time']) for case in cases):.3f}",
    }
