{% macro publish_graph(results) %}
    {% if execute and flags.WHICH in ('build', 'run', 'test', 'retry') %}
        {% do codekb.show_offending_rows(results) %}
    {% endif %}

    {% if execute and flags.WHICH in ('build', 'run', 'retry') %}
        {% set reason = codekb.reason_not_to_publish(results) %}
        {% if reason %}
            {% do log('Nothing was published: ' ~ reason ~ '.', info=true) %}
        {% else %}
            {% do run_query('create table last_build as from changes.this_build') %}
            {% set models = codekb.string_literal(tojson(codekb.public_models(results))) %}
            select * from range(codekb_publish({{ models }}))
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
            {% set column_descriptions = {} %}
            {% for column in node.columns.values() %}
                {% do column_descriptions.update({column.name: column.description}) %}
            {% endfor %}
            {% do models.append({
                'name': node.alias,
                'relation': node.relation_name,
                'materialized': node.config.materialized,
                'parameters': node.config.get('parameters'),
                'has_parquet': node.config.meta.get('parquet', true),
                'sql': node.compiled_code,
                'description': node.description,
                'column_descriptions': column_descriptions,
            }) %}
        {% endif %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}
