{% macro show_offending_rows(results, most=10) %}
    {% for result in results
        if result.node.resource_type == 'test' and result.status in ('fail', 'warn') %}
        {% set rows = run_query(
            'select to_json(offender)::varchar from (' ~ result.node.compiled_code
            ~ '\n) as offender order by all limit ' ~ most
        ).columns[0].values() %}
        {% set verdict = 'failed' if result.status == 'fail' else 'warns' %}
        {% do log(
            result.node.name ~ ' ' ~ verdict ~ ' on ' ~ result.failures
            ~ (' row:' if result.failures == 1 else ' rows:') ~ '\n  ' ~ rows | join('\n  ')
            ~ ('\n  ...' if result.failures > most else ''),
            info=true
        ) %}
    {% endfor %}
{% endmacro %}
