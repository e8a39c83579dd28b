{% macro publish_graph(results) %}
    {% if execute and flags.WHICH in ('build', 'run', 'test', 'retry') %}
        {% do codekb.show_offending_rows(results) %}
    {% endif %}

    {% if execute and flags.WHICH in ('build', 'run', 'retry') %}
        {% set reason = codekb.reason_not_to_publish(results) %}
        {% if reason %}
            {% do log('Nothing was published: ' ~ reason ~ '.', info=true) %}
        {% else %}
            {% set built = {
                'public': codekb.public_models(results),
                'offended': results | selectattr('failures') | map(attribute='node.name') | list,
            } %}
            select * from range(codekb_publish({{ codekb.string_literal(tojson(built)) }}))
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro reason_not_to_publish(results) %}
    {% set failed = results | selectattr('status', 'in', ('error', 'fail')) | list %}
    {% if failed %}
        {{ return(failed | map(attribute='node.name') | join(', ') ~ ' failed') }}
    {% elif flags.EMPTY or invocation_args_dict.get('empty') or invocation_args_dict.get('sample') %}
        {{ return('--empty and --sample build on part of the data') }}
    {% endif %}

    {% set passed = results
        | selectattr('status', 'in', ('success', 'pass', 'warn'))
        | map(attribute='node.unique_id') | list %}
    {% set left_out = graph.nodes.values()
        | selectattr('resource_type', 'in', ('model', 'seed', 'test'))
        | rejectattr('config.materialized', 'eq', 'ephemeral')
        | rejectattr('unique_id', 'in', passed) | list %}
    {% if left_out %}
        {{ return(left_out | length ~ ' models, seeds or data tests did not run, such as '
            ~ left_out[0].name ~ '; only a whole dbt build publishes') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro public_models(results) %}
    {% set models = [] %}
    {% for node in results | map(attribute='node') %}
        {% if node.resource_type == 'model' and node.access == 'public'
            and node.config.materialized != 'ephemeral' %}
            {% do models.append(dict(
                graph.nodes[node.unique_id], compiled_code=node.compiled_code
            )) %}
        {% endif %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}
