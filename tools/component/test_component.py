"""Runs the built component in wasmtime, beside the command line."""

import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from wasmtime.component import Record

from example import INTERFACE, Guard

ROOT = Path(__file__).resolve().parents[2]
COMPONENT = Path(os.environ.get("COMPONENT") or ROOT / "dist/component/upgrade-guard.wasm")
COMMAND = os.environ.get("UPGRADE_GUARD") or ROOT / "dist/upgrade-guard"
GUARD = Guard(COMPONENT)


def folder(name):
    files = sorted((ROOT / name).glob("*.yaml"))
    return {f"{name}/{file.name}": file.read_text(encoding="utf-8") for file in files}


FLEET = folder("examples/fleet")
POOL = FLEET["examples/fleet/cgroup-v1-image.yaml"]


def command_line(*arguments):
    command = [COMMAND, "check", "--format", "json", *arguments]
    return json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False).stdout)


def as_json(value):
    if not isinstance(value, Record):
        return value
    return {
        re.sub("-(.)", lambda match: match[1].upper(), name): as_json(field)
        for name, field in vars(value).items()
    }


def levels(report, rule):
    return [finding.level for finding in report.findings if finding.rule == rule]


class ComponentTest(unittest.TestCase):
    def assert_agrees(self, report, *arguments):
        expected = command_line(*arguments)
        for finding in expected["findings"]:
            # The component's record has no such field.
            finding.pop("replacement", None)
        self.assertEqual(
            [as_json(finding) for finding in report.findings],
            [{"denied": False} | finding for finding in expected["findings"]],
        )
        self.assertEqual((report.objects, report.problems), (expected["summary"]["objects"], []))

    def test_imports_nothing(self):
        self.assertEqual(list(GUARD.component.type.imports(GUARD.engine)), [])
        self.assertEqual(list(GUARD.component.type.exports(GUARD.engine)), [INTERFACE])

    def test_agrees_with_the_command_line_on_the_fleet(self):
        report = GUARD.check(FLEET)
        self.assertIn("error", levels(report, "cgroup-v1-image"))
        self.assert_agrees(report, "examples/fleet")
        self.assert_agrees(GUARD.check(folder("examples/fixed")), "examples/fixed")

    def test_agrees_at_other_targets(self):
        for target in ["1.36", "1.38", "1.40", "1.43"]:
            with self.subTest(target):
                report = GUARD.check(FLEET, target=target)
                self.assert_agrees(report, "examples/fleet", "--target", target)

    def test_agrees_on_one_policy_and_on_static_pods(self):
        report = GUARD.check(FLEET, policies=["no-ipvs"])
        self.assertEqual({finding.policy for finding in report.findings}, {"no-ipvs"})
        self.assert_agrees(report, "examples/fleet", "--policy", "no-ipvs")
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}}
        texts = {"pod.json": json.dumps(pod | {"spec": {"serviceAccountName": "web"}})}
        self.assertEqual(GUARD.check(texts).findings, [])
        found = GUARD.check(texts, static_pods=True).findings
        self.assertEqual([finding.path for finding in found], ["spec.serviceAccountName"])

    def test_takes_variables_and_settings(self):
        texts = {"pool.yaml": POOL.replace("rocky-8", "${IMAGE}")}
        self.assertEqual(levels(GUARD.check(texts), "cgroup-v1-image"), [])
        variables = [("IMAGE", "rocky-8")]
        for settings, level in [(None, "error"), ("levels: {cgroup-v1-image: warning}", "warning")]:
            report = GUARD.check(texts, variables=variables, settings=settings)
            self.assertEqual(levels(report, "cgroup-v1-image"), [level])

    def test_refuses_options_that_are_not_valid(self):
        for options, message in [
            ({"target": "latest"}, '"latest" is not a Kubernetes version'),
            ({"policies": ["no-ipvz"]}, 'unknown policy "no-ipvz"'),
            ({"settings": "levls: {}"}, 'settings: unknown setting "levls"'),
            ({"settings": "a: 1\nb: c: d"}, "settings: line 2: "),
            ({"settings": "{}\n---\n{}"}, "expected one YAML document"),
        ]:
            with self.subTest(options), self.assertRaisesRegex(ValueError, message):
                GUARD.check(FLEET, **options)

    def test_reports_what_it_cannot_read_and_judges_the_rest(self):
        deep = "apiVersion: v1\nspec: " + "[" * 100_000
        report = GUARD.check({"a.yaml": "kind: Pod\nb: c: d\n", "b.yaml": deep, "c.yaml": POOL})
        places = [(problem.file, problem.line) for problem in report.problems]
        self.assertEqual(places, [("a.yaml", 2), ("b.yaml", 2)])
        self.assertEqual(levels(report, "cgroup-v1-image"), ["error"])

    def test_no_object_is_not_a_pass(self):
        report = GUARD.check({"notes.yaml": "a: b: c"}, discovered=True)
        self.assertEqual([skipped.file for skipped in report.skipped], ["notes.yaml"])
        causes = [problem.cause for problem in report.problems]
        self.assertEqual(causes, ["no Kubernetes objects were found"])

    def test_the_example_program_prints_the_fault_and_fails(self):
        file = "examples/fleet/cgroup-v1-image.yaml"
        command = [sys.executable, "tools/component/example.py", COMPONENT, file]
        run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        self.assertRegex(run.stdout, rf"{file}:\d+: error\[cgroup-v1-image\]")
        self.assertEqual(run.returncode, 1)
