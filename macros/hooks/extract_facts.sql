{% macro extract_facts() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {# An error here ends the run. One in the hook's own SQL would let the models run. #}
        {% do run_query('select * from range(codekb_extract())') %}
    {% endif %}
{% endmacro %}
