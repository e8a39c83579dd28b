{% macro http_methods() -%}'GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE'{%- endmacro %}


{# The method in a name such as `get`, `MapGet`, `GetMapping` or `http.MethodGet`, or else null. #}
{% macro http_method_in(name) -%}
    nullif(regexp_extract(upper({{ name }}), {{ http_methods() }}), '')
{%- endmacro %}


{# The method that a use spells in its own name, or earlier in its chain, as `get().uri(...)` does. #}
{% macro http_method_of(use) -%}
    coalesce(
        {{ http_method_in(use ~ '.name') }},
        if(
            ({{ use }}.settings ->> 'method_in_chain') = 'true',
            regexp_extract_all(upper({{ use }}.library), '\.(' || {{ http_methods() }} || ')\(', 1)[1],
            null
        )
    )
{%- endmacro %}


{% macro replaced(text, replacements) -%}
    {{ 'regexp_replace(' * replacements | length }}{{ text }}
    {%- for pattern, replacement in replacements -%}
        , '{{ pattern }}', '{{ replacement }}', 'g')
    {%- endfor -%}
{%- endmacro %}


{# A regular expression for a URL, with its groups as parameters. #}
{% macro url_of_regex(regex) -%}
    {{ replaced(regex, [
        ('^\\^|(\\$|\\\\Z)$', ''),
        ('\\(\\?P?<(\\w+)>\\.[*+]\\??\\)', '{*\\1}'),
        ('\\(\\?P?<(\\w+)>(?:[^()]|\\([^()]*\\))*\\)', '{\\1}'),
        ('\\(\\?:([^()]*)\\)\\??', '\\1'),
        ('\\([^()]*\\)', '{arg}'),
        ('/\\?', '/'),
        ('\\\\', ''),
    ]) }}
{%- endmacro %}


{# Every framework's parameters as `{name}`, or as `{*name}` where they take several segments. #}
{% macro with_plain_parameters(url) -%}
    {{ replaced(url, [
        ('<path:(\\w+)>|\\{(\\w+)(?::path|:\\.[*+]|\\.\\.\\.)\\}|\\{\\*+(\\w+)\\}', '{*\\1\\2\\3}'),
        ('<(?:(?:[^<>()]|\\([^()]*\\))*:)?(\\w+)>', '{\\1}'),
        ('\\{(\\w+)[:=?](?:[^{}]|\\{[^{}]*\\})*\\}', '{\\1}'),
        ('(^|[/.-]):(\\w+)(?:\\([^()]*\\))?\\??', '\\1{\\2}'),
        ('(^|/)\\*(\\w+)', '\\1{*\\2}'),
        ('\\{\\$\\}', ''),
    ]) }}
{%- endmacro %}


{% macro with_one_leading_slash(url) -%}
    '/' || trim(regexp_replace({{ url }}, '/+', '/', 'g'), '/')
{%- endmacro %}


{# A URL without the names of its parameters. #}
{% macro url_shape(url) -%}
    rtrim(regexp_replace({{ url }}, '\{[^{}]*\}|<[^<>]*>|:\w+', '{}', 'g'), '/')
{%- endmacro %}
