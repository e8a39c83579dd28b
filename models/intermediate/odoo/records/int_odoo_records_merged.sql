{{ config(materialized='table') }}

{% set values = [
    'title', 'is_active', 'group_xml_id', 'domain',
    'perm_read', 'perm_write', 'perm_create', 'perm_unlink',
] %}

with

records as (
    select * from {{ ref('int_odoo_records') }}
    where is_listed and tag != 'code' and model not in ('ir.ui.view', 'theme.ir.ui.view')
),

-- Odoo's id for a model has underscores for its dots, so only a class can tell the name.
models as (
    select
        {{ odoo_model_id('model') }} as local_id,
        min(model) as model
    from {{ ref('int_odoo_classes') }}
    group by local_id
    having count(distinct model) = 1
),

-- A later record with the same id changes the values that it gives.
merged as (
    select
        record_key,
        {% for name in values %}
            arg_max({{ name }}, turn) as {{ name }},
        {% endfor %}
        arg_max_null(subject, turn) filter (coalesce(subject, subject_xml_id) is not null)
            as subject,
        arg_max_null(subject_xml_id, turn) filter (coalesce(subject, subject_xml_id) is not null)
            as subject_xml_id,
        arg_max(is_deletion, turn) as is_deleted,
        bool_or(is_loaded and not is_demo) as is_in_database,
        list_sort(list_distinct(list(module) filter (not is_original))) as updated_by
    from records
    where is_applied
    group by record_key
),

firsts as (
    select * exclude (subject, subject_xml_id, {{ values | join(', ') }}) from records
    where not is_deletion
    qualify
        row_number() over (
            partition by record_key order by is_original desc, is_loaded desc, is_demo asc, turn asc
        ) = 1
)

select
    firsts.* exclude (can_create, is_deletion, is_listed, is_own, is_forced, is_applied),
    merged.* exclude (record_key, subject, is_in_database),
    coalesce(merged.subject, models.model) as subject,
    merged.is_in_database and firsts.is_loaded and not firsts.is_demo and not merged.is_deleted
        as is_in_database,
    if(
        firsts.is_original
        and firsts.xml_id is not null
        and not firsts.is_demo
        and not merged.is_deleted,
        {{ node_id('firsts.repo', "'Record'", 'firsts.path', 'firsts.xml_id') }},
        null
    ) as node_id
from firsts
inner join merged on firsts.record_key = merged.record_key
left join models on split_part(merged.subject_xml_id, '.', 2) = models.local_id
