{% macro is_test_path(path) -%}
    regexp_matches({{ path }}, concat_ws(
        '|',
        -- A top-level test folder
        '^(test|spec|e2e)/',
        -- A tests folder anywhere
        '(^|/)([Tt]ests|__tests__|__mocks__|testdata)/',
        -- Python
        '(^|/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$',
        -- TypeScript and JavaScript
        '([.-]spec|\.test)\.[cm]?[jt]sx?$|(^|/)test/.*\.[cm]?[jt]sx?$',
        -- Go
        '_test\.go$',
        -- Rust
        '(^|/)(tests\.rs|benches/.*\.rs)$',
        -- Java
        '(^|/)src/(test|it|testFixtures|integrationTest|androidTest)/|[a-z0-9](Test|Tests|IT)\.java$',
        -- C#
        '\.(Unit|Integration|Functional)?Tests?/|(^|/)test/.*\.cs$|[a-z0-9]Tests?\.cs$'
    ))
{%- endmacro %}
