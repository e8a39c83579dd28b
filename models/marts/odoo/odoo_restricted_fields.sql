{{ config(materialized='table') }}

with recursive

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

-- A class that declares a field again gives only what it changes.
fields as (
    select
        model,
        name,
        arg_min(groups, position) as groups,
        arg_min(string_split(related, '.'), position) as related_path,
        arg_min(if(is_delegated, class_model, model), position) as owner,
        arg_min(
            { 'class_id': class_id, 'node_id': member_id, 'line': line_start },
            (groups is null, position)
        ) as place
    from {{ ref('int_odoo_model_members') }}
    where is_field and is_loaded
    group by model, name
),

-- A related field that gives no groups has those of the field that it leads to.
walked (model, name, reached, remaining, hops) as (
    select model, name, model as reached, [name] as remaining, 0 as hops from fields
    where groups is not null or related_path is not null
    union all
    select
        walked.model,
        walked.name,
        if(len(walked.remaining) > 1, comodels.comodel, fields.owner) as reached,
        if(len(walked.remaining) > 1, walked.remaining[2:], fields.related_path) as remaining,
        walked.hops + 1 as hops
    from walked
    inner join fields on walked.reached = fields.model and walked.remaining[1] = fields.name
    left join {{ ref('int_odoo_comodels') }} as comodels
        on fields.model = comodels.model and fields.name = comodels.name
    where walked.hops < 16 and (len(walked.remaining) > 1 or fields.groups is null)
)

select
    walked.model,
    walked.name as field,
    list_transform(string_split(sources.groups, ','), lambda entry: trim(entry)) as group_xml_ids,
    if(walked.hops > 0, sources.model || '.' || sources.name, null) as related_to,
    classes.repo,
    classes.module,
    classes.path,
    sources.place['line'] as line,
    sources.place['node_id'] as node_id
from walked
inner join fields as sources on walked.reached = sources.model and walked.remaining = [sources.name]
inner join classes on sources.place['class_id'] = classes.class_id
where sources.groups != ''
order by walked.model, walked.name
