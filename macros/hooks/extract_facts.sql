{% macro extract_facts() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {# The dev target keeps every step as a relation, so `codekb build` cannot go on from it. #}
        {% set is_plain = tojson((target.profile_name, target.name) != ('codekb', 'dev')) %}
        {# An error here ends the run. One in the hook's own SQL would let the models run. #}
        {% do run_query("select * from range(codekb_extract('" ~ is_plain ~ "'))") %}
    {% endif %}
{% endmacro %}
