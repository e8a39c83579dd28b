{#
    How unsure it is that a test runs a change. A chain has the doubt of its weakest link.

        none          Edges lead there.
        some          A name fits, or a hook near the change belongs to a class that the test uses.
        remote        The same for a hook that is many calls away, or code only names a model that has
                      the hook, or a view or a record on the chain.
        last_resort   The test only imports the file.
#}
{% macro doubt(level) -%}
    {{ ['none', 'some', 'remote', 'last_resort'].index(level) }}
{%- endmacro %}
