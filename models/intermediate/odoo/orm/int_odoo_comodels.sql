{{ config(materialized='table') }}

with recursive

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

-- A class that declares a field again gives only what it changes.
merged as (
    select
        model,
        name,
        arg_min(comodel, (not is_loaded, position)) as comodel,
        arg_min(string_split(related, '.'), (not is_loaded, position)) as related_path,
        arg_min(if(is_delegated, class_model, model), (not is_loaded, position)) as owner
    from model_members
    where field_type in ('many2one', 'one2many', 'many2many')
    group by model, name
),

-- A related field leads where its path does, and that path may cross other related fields.
walked (model, name, reached, remaining, hops) as (
    select
        model,
        name,
        coalesce(comodel, owner) as reached,
        if(comodel is null, related_path, []) as remaining,
        0 as hops
    from merged
    union all
    select
        walked.model,
        walked.name,
        coalesce(merged.comodel, merged.owner) as reached,
        if(merged.comodel is null, merged.related_path, []) || walked.remaining[2:] as remaining,
        walked.hops + 1 as hops
    from walked
    inner join merged on walked.reached = merged.model and walked.remaining[1] = merged.name
    where walked.hops < 16 and coalesce(merged.comodel, merged.related_path[1]) is not null
)

select
    model,
    name,
    reached as comodel
from walked
where len(remaining) = 0
