with

mentions as (
    select * from {{ ref('int_odoo_mentions') }}
    where role in ('xml_id', 'parent', 'calls')
),

records as (
    select * from {{ ref('int_odoo_records') }}
    where can_create
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
),

named as (
    select
        mentions.*,
        {{ odoo_xml_id('coverage.name', 'mentions.name') }} as xml_id,
        split_part(xml_id, '.', 1) as module,
        substr(xml_id, length(module) + 2) as local_name
    from mentions
    inner join coverage on mentions.module_id = coverage.module_id
),

declared as (
    select xml_id, 'xml_id' as role from records
    where is_listed
),

-- A record that is found has no node to link to, unless it is a view.
unlinked as (
    select named.*
    from named
    anti join views on named.xml_id = views.xml_id and views.is_original
    anti join declared on named.xml_id = declared.xml_id and named.role = declared.role
    anti join classes
        on
            named.local_name = 'model_' || replace(classes.model, '.', '_')
            and (classes.is_definer or named.module = classes.module)
),

-- Odoo names the parent that a delegating record makes after that record and the parent's model.
delegating_records as (
    select xml_id, split_part(xml_id, '.', 1) as module from records
    where
        model not in ('ir.ui.view', 'ir.ui.menu', 'ir.model.access', 'ir.actions.act_window')
        and model not in (
            select classes.model from classes
            group by classes.model
            having bool_or(classes.is_definer) and max(len(classes.delegates)) = 0
        )
),

-- Code may assign an id, or load a file that no manifest lists.
possible_ids as (
    select xml_id from records
    union
    select unlinked.xml_id
    from unlinked
    inner join delegating_records
        on
            unlinked.module = delegating_records.module
            and starts_with(unlinked.xml_id, delegating_records.xml_id || '_')
),

providers as (
    select name, bool_and(has_code and has_data) as is_whole from coverage
    group by name
)

select
    unlinked.file_id,
    unlinked.line,
    unlinked.src_id,
    unlinked.local_name as name,
    if(unlinked.role = 'parent', 'EXTENDS', 'REFERENCES') as type,
    case
        when providers.name is null then 'external'
        when not unlinked.is_required or not providers.is_whole then 'unknown'
        when unlinked.xml_id in (select possible_ids.xml_id from possible_ids) then 'unknown'
        -- Odoo makes these ids itself. Those that start with a number are a company's.
        when
            regexp_matches(
                unlinked.local_name, '^(field_.*__|selection__|constraint_|model_inherit__|\d+_)'
            )
            or starts_with(unlinked.xml_id, 'base.module_')
            then 'unknown'
        else 'missing'
    end as reason
from unlinked
left join providers on unlinked.module = providers.name
