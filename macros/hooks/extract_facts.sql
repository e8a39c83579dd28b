{% macro extract_facts() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        select * from range(codekb_extract())
    {% endif %}
{% endmacro %}
