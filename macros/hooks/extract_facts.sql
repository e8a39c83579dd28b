{% macro extract_facts() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        select codekb_extract()
    {% endif %}
{% endmacro %}
