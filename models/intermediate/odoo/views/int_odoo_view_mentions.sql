{{ config(materialized='table') }}

with

raw_mentions as (
    select * from {{ ref('stg_odoo_view_mentions') }}
),

records as (
    select * from {{ ref('int_odoo_view_records') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

locators as (
    select * from {{ ref('int_odoo_locators') }}
),

variables as (
    select * from {{ ref('int_odoo_template_types') }}
),

model_members as (
    select * from {{ ref('int_odoo_model_members') }}
),

mentions as (
    select
        raw_mentions.*,
        views.view_id as src_id,
        views.module_id,
        views.model as view_model,
        views.is_loaded and not raw_mentions.is_optional as is_required,
        raw_mentions.role in ('reads', 'invokes') as is_in_template,
        raw_mentions.locator is null or locators.place is not null as is_placed,
        coalesce(locators.place, raw_mentions.spelled_place) as place
    from raw_mentions
    inner join records
        on raw_mentions.file_id = records.file_id and raw_mentions.view_start = records.text_start
    inner join views on records.view_id = views.view_id
    left join locators
        on
            records.view_id = locators.view_id
            and records.hash = locators.hash
            and raw_mentions.locator = locators.locator
),

in_views as (
    select
        * exclude (model, subview),
        view_model as model,
        case
            when role = 'locator' and list_contains(place, name)
                then list_slice(place, 1, list_position(place, name) - 1)
            -- Any view may embed this one, so no field has this name and the model stays unknown.
            when steps_up > len(place) then list_prepend('..', subview)
            else list_slice(place, 1, len(place) - steps_up) || subview
        end as subview,
        is_placed as is_certain
    from mentions
    where not is_in_template
),

-- A layout is given records of many models, and what it reads need not be on all of them.
in_templates as (
    select
        mentions.* exclude (model, is_required),
        coalesce(mentions.model, variables.model) as model,
        variables.basis,
        variables.is_certain is not false as is_certain,
        mentions.is_required and variables.is_certain is not false as is_required
    from mentions
    left join variables
        on mentions.src_id = variables.view_id and mentions.variable = variables.name
    where
        mentions.is_in_template
        and (
            mentions.model is not null
            or variables.is_certain
            or (variables.model, coalesce(mentions.subview[1], split_part(mentions.name, '.', 1)))
            in (select (model_members.model, model_members.name) from model_members)
        )
),

united as (
    select * from in_views
    union all by name
    select * from in_templates
)

select distinct
    file_id,
    line,
    src_id,
    module_id,
    model,
    role,
    name,
    list_filter(subview, lambda field: field != '') as subview,
    basis,
    is_required,
    is_certain
from united
