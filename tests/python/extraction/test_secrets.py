"""Every secret here is made up as the tests run, and opens nothing."""

import base64
import hashlib
import json
import random

import duckdb
import pytest

import codekb
from codekb_extract.api.facts import Problem
from codekb_extract.api.masking import mask
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_content, read_file
from codekb_extract.subjects.text.tables import Text
from codekb_extract.subjects.web.fetched import Fetched
from support import build, commit, git


def made_up(seed, length=32):
    return base64.b64encode(hashlib.shake_128(seed.encode()).digest(length), b"Ab").decode()[
        :length
    ]


def stored(facts):
    return repr([row for rows in facts.rows.values() for row in rows])


def text_of(path, text):
    return read_file(path, text.encode()).rows[Text][0].content


def assert_masked(path, template, secret):
    """The secret alone is masked, its line is named, and no reader has new trouble."""
    facts = read_file(path, template.replace("§", secret).encode())
    assert facts.rows[Text][0].content == template.replace("§", "x" * len(secret.encode()))
    assert secret not in stored(facts)
    assert [(line, reason[:15]) for line, reason in facts.rows[Problem]] == [
        (number, "secret masked: ")
        for number, line in enumerate(template.split("\n"), 1)
        if "§" in line
    ]


# The name or the place says that § is a password, so even a plain word is masked.
PASSWORDS = [
    ("odoo-server.conf", "[options]\ndb_user = odoo\ndb_password = §\nadmin_passwd=§\n"),
    ("prod.vars", "DB_HOST=db\nDB_PASS=§\nexport SMTP_PASSWORD='§'  # rotate\n"),
    ("my.cnf", "[client]\npassword\t= §\n"),
    ("application.properties", "spring.datasource.password=§\n"),
    ("application.yml", "db:\n  password: § # prod\n  backup:\n    password: ${BACKUP:§}\n"),
    ("folded.yaml", "password: >-\n  §\n"),
    ("compose.yaml", "environment:\n  - POSTGRES_PASSWORD=§\n  - X=${DB_PASSWORD:-§}\n"),
    ("deployment.yaml", "env:\n  - name: DB_PASSWORD\n    value: §\n"),
    ("kube.yaml", "data:\n  mode: quick\n---\nstringData:\n  first: §\nkind: Secret\n"),
    (".gitlab-ci.yml", "script:\n  - docker login -u ci -p § registry\n  - PGPASSWORD=§ psql\n"),
    ("Dockerfile", "FROM x\nENV ROOT_PASSWORD §\nARG API_KEY=§\nRUN echo 'root:§' | chpasswd\n"),
    ("deploy.sh", 'mysql -uroot -p§ shop\ncurl -s -u "ci:§" host\nsshpass -p § ssh host\n'),
    ("Makefile", "DB_PASSWORD ?= §\n"),
    ("app.service", '[Service]\nEnvironment="DB_PASSWORD=§"\n'),
    ("redis.conf", "port 6379\nrequirepass §\n"),
    ("netrc.bak", "machine host login me password §\n"),
    ("pgpass.conf", "db:5432:shop:app:§\n"),
    ("config.toml", '[database]\npassword = "§"\n'),
    ("config.json", '{"user": "app", "password": "§", "port": 1}\n'),
    ("task.json", '[{\n  "name": "DB_PASSWORD",\n  "value": "§"\n}]\n'),
    ("appsettings.json", '{"Default": "Server=db;User Id=sa;Password=§;Encrypt=true"}\n'),
    ("settings.xml", "<server>\n  <password>§</password>\n</server>\n"),
    ("web.config", '<add key="SmtpPassword" value="§"/>\n<user name="a" password="§"/>\n'),
    (
        "mail.xml",
        '<odoo><record id="a" model="m"><field name="smtp_pass">§</field></record></odoo>',
    ),
    ("Info.plist", "<key>ApiKey</key>\n<string>§</string>\n"),
    ("main.tf", 'password = "§"\nvariable "db_password" {\n  type = string\n  default = "§"\n}\n'),
    ("users.csv", 'id,name,password\n1,"Doe, J",§\n'),
    ("export.csv", 'Users;;\nPassword ; Note\n"§";"two\nlines"\n\n§ ; one\n'),
    ("users.sql", "create role app password '§';\n-- create user app identified by '§'\n"),
    ("requirements.txt", "--extra-index-url https://ci:§@host.example/simple\n"),
    ("package.json", '{"name": "a", "dependencies": {"b": "git+https://ci:§@host.example/b"}}'),
    ("broker.ini", "url = redis://:§@cache:6379/0\njdbc = jdbc:mysql://db/a?user=u&password=§\n"),
    ("README.md", "# Use\n\n    psql postgres://app:§@db/shop\n"),
    ("cell.json", '{"source": ["password = \\"§\\"\\n"]}\n'),
    ("settings.py", 'SECRET_KEY = "§"\nDATABASES = {"default": {"PASSWORD": "§"}}\n'),
    ("client.py", 'def open(password: str = "§"):\n    """As postgres://app:§@db does."""\n'),
    ("env.py", 'a = os.getenv("DB_PASSWORD", "§")\nb = get(url, auth=("me", "§"))\n'),
    ("check.py", "if password == '§':\n    config['API_KEY'] = b'§'\n"),
    ("long.py", 'SECRET_KEY = (\n    "§"\n)\n'),
    ("db.js", "const pool = open({ password: '§' });\nconst a = process.env.JWT_SECRET || `§`;\n"),
    ("db.ts", 'class A { private readonly clientSecret: string = "§"; }\n'),
    ("db.go", 'package a\nconst dbPassword string = "§"\nvar jwtSecret = []byte("§")\n'),
    ("dsn.go", 'package a\nvar a = open("app:§@tcp(db)/shop")\nvar b = "user=a password=§ x=1"\n'),
    ("db.rs", 'const PASSWORD: &\'static str = "§";\nfn f() { let secret = String::from("§"); }\n'),
    ("Db.java", 'class Db { void f() {\n  db.setPassword("§");\n  getConnection(u, "a", "§"); } }'),
    (
        "Db.cs",
        'class Db {\n  string Password { get; set; } = @"§";\n  string A = "A=1;Password=§"; }',
    ),
    ("wp-config.php", "<?php\ndefine('DB_PASSWORD', '§');\n$db = ['password' => '§'];\n"),
    ("app.rb", "config.secret_key_base = '§'\n"),
    ("wifi.h", '#define WIFI_PASSWORD "§"\nchar password[] = "§";\n'),
    ("build.gradle", "signing {\n  storePassword '§'\n}\n"),
]
# Here only a value that looks random is a secret.
KEYS = [
    ("payments.yaml", "stripe_key: §\n"),
    ("kubeconfig", "users:\n- user:\n    token: §\n"),
    (".yarnrc.yml", "npmAuthToken: §\n"),
    ("api.http", "GET /\nAuthorization: Bearer §\nX-Api-Key: §\n"),
    ("api.py", 'headers = {"Authorization": "Token §"}\n# old_token = §\n'),
    ("map.js", 'load("https://host.example/js?key=§&v=3");\n'),
    ("sentry.py", 'init("https://§@host.example/1")\n'),
    ("storage.ini", "connection = AccountName=shop;AccountKey=§;Protocol=https\n"),
    ("nginx.conf", 'proxy_set_header X-Auth-Token "§";\n'),
    ("notes.md", "The token is gh" + "p_§, the other is sk" + "-§.\n"),
    ("hook.sh", "post https://hooks.slack" + ".com/services/§\n"),
    ("users.htdigest", "me:$2" + "b$§\n"),
]
KEY_LINES = [made_up("first", 64), made_up("second", 64), "c2hvcnQ="]
PEM = ["-----BEGIN RSA " + "PRIVATE KEY-----", *KEY_LINES, "-----END RSA " + "PRIVATE KEY-----"]


@pytest.mark.parametrize(("path", "template"), PASSWORDS, ids=[path for path, _ in PASSWORDS])
def test_a_password_is_masked(path, template):
    for secret in ("sunflower", "Tr0ub4dor!3", "pässw0rt-7", made_up(path)):
        assert_masked(path, template, secret)


@pytest.mark.parametrize(("path", "template"), KEYS, ids=[path for path, _ in KEYS])
def test_a_key_is_masked(path, template):
    for secret in (made_up(path), hashlib.sha1(path.encode()).hexdigest()):
        assert_masked(path, template, secret)


def test_a_password_may_stand_in_a_sentence():
    assert_masked("notes.md", "Password: § for the staging server\n", "Tr0ub4dor")


def test_a_json_web_token_keeps_only_its_header():
    token = f"ey{made_up('claims')}.{made_up('signature')}"
    assert_masked("session.log", "cookie was ey" + "JhbGciOiJIUzI1NiJ9.§\n", token)


@pytest.mark.parametrize(
    ("path", "template"),
    [("a.py", 'client = Client("§")\n'), ("a.yaml", "stripe: §\n"), ("deploy/access", "§\n")],
)
def test_a_random_value_needs_no_name(path, template):
    assert_masked(path, template, made_up(path))


@pytest.mark.parametrize(
    "secret", ["correct horse battery staple", "my d0g Rex", "a;b,c&d(9", "123456", "admin"]
)
def test_a_password_in_settings_may_be_anything(secret):
    assert_masked("a.ini", "password = §\n", secret)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("deploy/notes", "\n".join(PEM)),
        ("cut-short", "\n".join(PEM[:3])),
        ("values.yaml", "a:\n  key: |\n" + "".join(f"{' ' * 24}{line}\n" for line in PEM)),
        ("account.json", json.dumps({"k": "\n".join(PEM)})),
        ("nested.json", json.dumps({"k": json.dumps({"k": "\r\n".join(PEM)})})),
        ("one-line.vars", f"K={' '.join(PEM)}"),
        ("a.py", "K = (\n" + "".join(f"    b'{line}\\n'\n" for line in PEM) + ")\n"),
        ("b.py", "".join(f"# {line}\n" for line in PEM)),
        ("a.js", f"const k = {json.dumps(PEM, indent=2)}.join('\\n');\n"),
        ("A.java", "class A { String k = " + "+\n".join(f'"{line}\\n"' for line in PEM) + "; }"),
        ("A.cs", "class A { void F() {\n" + "".join(f'k.Add("{s}");\n' for s in PEM[:3]) + "} }"),
        ("a.go", "package a\nconst k = `" + "\n".join(PEM) + "`\n"),
        ("a.xml", f"<k>{'&#10;'.join(PEM[:3])}</k>"),
    ],
)
def test_a_private_key_is_masked_however_it_is_written(path, text):
    facts = read_file(path, text.encode())
    for line in KEY_LINES:
        text = text.replace(line, "x" * len(line))
    assert facts.rows[Text][0].content == text
    assert KEY_LINES[0] not in stored(facts)
    assert [reason for _, reason in facts.rows[Problem]] == ["secret masked: private key"]


ORDINARY = {
    "build.gradle": "api 'io.jsonwebtoken:jjwt:0.9.1'\napi 'io.jsonwebtoken:jjwt-api'\n",
    "libs.versions.toml": '[libraries]\npassay-password = "org.passay:passay:1.6.4"\n',
    "a.py": f"""
def log_in(request, password, token=None):
    password = request.POST["password"]
    user = authenticate(username=name, password=password2)
    data["password1"] != self.cleaned_data["password2"]
    headers = {{"access_token": order1.access_token, "Authorization": f"Bearer {{token}}"}}
    url = "postgres://%s:%s@db/x?password=%s" % parts + "&password=" + quote(secret) + "&a"
    secret = f"{{prefix(user)}}-1"
    PASSWORD_FIELD, api_key = "password", fields.Char("Key for Stripe")
    validate("new_password1", "new_password2", ["password", "email"])
    pem = "{PEM[0]}" + base64EncodedKeyBytes + "{PEM[-1]}"
    error = {{"password": "This field is required."}}
    create_user(password="secret", token="", key="sha256")
CHECKSUM = "{made_up("sum")}"
COMMIT = "{hashlib.sha1(b"").hexdigest()}"
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
""",
    "a.ts": 'const type = hidden ? "password" : "plain";\ninterface A { password: Secret1 }\n',
    "a.rb": "password = generate\nuser.update(password: fresh1)\n",
    "a.sql": "update users set\n  password = hashed\nwhere token = token2;\n",
    "a.yml": """
password: ${{ secrets.DB_PASSWORD }}
db_password: $DB_PASSWORD
api_key: <your key>
secret: !vault db
password_file: /run/secrets/db
private_key: certs/site.pem
secretName: shop-tls
id-token: write
key: cache-v1
url: https://host.example:8080/a@b
""",
    "de.json": '{"password": "Passwort", "newPassword": "Neues Passwort", "secret": "Schlüssel"}',
    "package.json": '{"dependencies": {"secret": "^1.0.2", "x-password": "workspace:*"}}',
    "Cargo.toml": '[dependencies]\nrpassword = "7.3"\n',
    "a.xml": '<a><label for="password" string="Code"/><b t-att-token="access_token"/></a>',
    "a.md": "Password: the one that you chose.\n\n    SECRET_KEY = os.environ['SECRET_KEY']\n",
    ".env.example": "DB_PASSWORD=\nAPI_KEY=your-key-here\nSECRET=changeme\n",
}


@pytest.mark.parametrize("path", ORDINARY)
def test_ordinary_text_is_left_alone(path):
    assert text_of(path, ORDINARY[path]) == ORDINARY[path]


@pytest.mark.parametrize(
    "path", [".env", "a/.env-prod", "secrets.prod.yaml", "id_rsa", "tls/site.KEY"]
)
def test_a_file_of_secrets_has_no_text(path):
    assert not read_file(path, b"anything\n").rows


@pytest.mark.parametrize("path", ["db/password.txt", ".vault_pass", "secrets/api-token"])
def test_one_word_in_a_file_named_for_it_is_a_secret(path):
    facts = read_file(path, b"sunflower\n")
    assert facts.rows == {Problem: [(1, "secret masked: the whole file, by its name")]}
    assert text_of(path, "How to choose one.\n") == "How to choose one.\n"


def test_any_text_keeps_its_lines_and_stays_utf8():
    chance = random.Random(0)
    parts = [template for _, template in PASSWORDS + KEYS] + PEM + [made_up("blob", 500)]
    for _ in range(2000):
        cuts = [
            part[chance.randrange(8) :][: chance.randrange(600)] for part in chance.sample(parts, 4)
        ]
        text = "".join(cuts).replace("§", chance.choice(["é" * 9 + "1", "a\\", made_up("any")]))
        masked = mask(text.encode(), is_code=chance.random() < 0.5).data.decode()
        assert masked.count("\n") == text.count("\n")


def test_symbols_keep_their_place_on_disk():
    raw = 'PASSWORD = "größe-12"\r\ndef after(): ...\r\n'.encode("utf-16")
    first, after = read_file("secrets.py", raw).rows[Symbol]
    assert first.signature == 'PASSWORD = "xxxxxxxxxx"'
    assert raw[after.byte_start : after.byte_end].decode("utf-16-le") == "def after(): ..."


def test_a_caller_that_stores_nothing_can_see_a_secret_change():
    old, new = (read_file("a.py", f"API_KEY = '{made_up(n)}'".encode(), masks=False) for n in "ab")
    assert old.rows[Text] != new.rows[Text]


def test_an_added_page_is_masked_in_its_text_headings_and_links():
    secret = made_up("page")
    html = f"""<title>token={secret}</title><h1>Set token={secret}</h1>
        <pre><span>SECRET_KEY</span> <span>=</span> <span>&quot;{secret}&quot;</span></pre>
        <p><a href="/a?token={secret}">Next</a>"""
    page = Fetched("https://host.example/", "text/html", None, html.encode())
    facts = read_content(["page"], page.pack())
    assert secret not in stored(facts)
    assert f'SECRET_KEY = "{"x" * 32}"' in facts.rows[Text][0].content
    assert {reason for _, reason in facts.rows[Problem]} == {"secret masked: password or key"}


def test_a_build_stores_no_secret_of_the_present_or_the_past_and_names_each(tmp_path):
    past, present = made_up("past"), made_up("present")
    root = commit(tmp_path / "repo", {"settings.py": f'DEBUG = 1\nSECRET_KEY = "{past}"\n'})
    first = git(root, "rev-parse", "--short", "HEAD")
    git(root, "tag", "v1")
    commit(root, {"settings.py": f'API_KEY = "{present}"\n', ".env-prod": f"A={present}\n"})
    build(root, kb=tmp_path / "kb", flags=["--history", "tags"])

    files = list((tmp_path / "kb").rglob("*.parquet"))
    everything = repr([duckdb.read_parquet(str(file)).fetchall() for file in files]).lower()
    assert "secret_key" in everything
    assert past.lower() not in everything
    assert present.lower() not in everything
    assert codekb.open(tmp_path / "kb").sql("select path, line, reason from kb_problems").rows == [
        (".env-prod", None, "secret masked: the whole file, by its name"),
        ("settings.py", 1, "secret masked: password or key"),
        ("settings.py", 2, f"secret masked: password or key, as of {first}"),
    ]
