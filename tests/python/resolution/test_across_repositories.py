"""A repository that uses another's Go, npm, Maven and Odoo packages."""

import codekb
from support import build, write_files

MAVEN = "<groupId>org.x</groupId><artifactId>{}</artifactId><version>1</version>"
MODEL = """
from odoo import models

class Sale(models.Model):
    {}

    def confirm(self):
        {}
"""
PROVIDER = {
    "go.mod": "module example.org/lib\n",
    "util/util.go": "package util\nfunc GoHelp() {}\n",
    "package.json": '{"name": "@x/lib", "main": "src/index.ts"}',
    "src/index.ts": "export function tsHelp() {}\n",
    "pom.xml": f"<project>{MAVEN.format('lib')}</project>",
    "src/org/x/Lib.java": "package org.x; public class Lib { public static void javaHelp() {} }",
    "sale/__manifest__.py": "{'name': 'Sale', 'version': '17.0.1.0'}",
    "sale/__init__.py": MODEL.format("_name = 'x.sale'", "pass"),
    "sale/static/src/help.js": "export function jsHelp() {}\n",
}
USER = {
    "go.mod": "module example.org/app\nrequire example.org/lib v1.0.0\n",
    "main.go": 'package main\nimport "example.org/lib/util"\nfunc main() { util.GoHelp() }\n',
    "package.json": '{"name": "app", "dependencies": {"@x/lib": "^1"}}',
    "app.ts": 'import { tsHelp } from "@x/lib"\ntsHelp()\n',
    "pom.xml": f"""<project>{MAVEN.format("app")}
        <dependencies><dependency>{MAVEN.format("lib")}</dependency></dependencies></project>""",
    "src/org/y/App.java": "package org.y; import org.x.Lib; class App { { Lib.javaHelp(); } }",
    "my_sale/__manifest__.py": "{'name': 'Mine', 'version': '17.0.1.0', 'depends': ['sale']}",
    "my_sale/__init__.py": MODEL.format("_inherit = 'x.sale'", "super().confirm()"),
    "my_sale/static/src/use.js": 'import { jsHelp } from "@sale/help"\njsHelp()\n',
}


def test_calls_and_models_cross_into_the_provider(tmp_path):
    roots = write_files(tmp_path / "app", USER), write_files(tmp_path / "lib", PROVIDER)
    build(*roots, kb=tmp_path / "kb")
    crossing = codekb.open(tmp_path / "kb").sql("""
        select e.type, d.short_name from kb_edges e
        join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where s.repo = 'app' and d.repo = 'lib'
            and e.type in ('CALLS', 'DEPENDS_ON', 'INHERITS_FROM', 'OVERRIDES')
        order by all
    """)
    assert crossing.rows == [
        *(("CALLS", name) for name in ("GoHelp", "confirm", "javaHelp", "jsHelp", "tsHelp")),
        ("DEPENDS_ON", "sale"),
        ("INHERITS_FROM", "Sale"),
        ("OVERRIDES", "confirm"),
    ]
