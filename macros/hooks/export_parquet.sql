{# Most marts are ready long before the edges, and a core is free to write them meanwhile. #}
{% macro export_parquet() %}
    {% if execute and flags.WHICH == 'build' and model.config.meta.get('parquet', true)
        and model.config.materialized != 'table_function' %}
        copy {{ this }} to (export_file({{ codekb.string_literal(this.identifier) }}))
        (format parquet, compression zstd, compression_level 1, dictionary_size_limit 2000)
    {% endif %}
{% endmacro %}
