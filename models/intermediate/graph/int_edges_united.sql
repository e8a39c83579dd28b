{% for model in edge_tables() -%}
    select * from {{ ref(model) }}
    {% if not loop.last %}union all by name{% endif %}
{% endfor %}
