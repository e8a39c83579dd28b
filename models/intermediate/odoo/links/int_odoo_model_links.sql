with

mentions as (
    select * from {{ ref('int_odoo_model_mentions') }}
),

definers as (
    select * from {{ ref('int_odoo_classes') }}
    where is_definer
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

candidates as (
    select
        mentions.*,
        modules.repo,
        definers.class_id as dst_id,
        definers.module_id as provider_id,
        definers.edit_policy,
        definers.is_imported,
        definers.is_loaded,
        definers.load_rank,
        -- A class inherits the model as it is then, even where a later class defines it anew.
        coalesce(mentions.named_at between definers.load_rank and definers.replaced_at, false)
            as is_replaced_later,
        {{ odoo_is_visible('modules', 'definers') }} as is_visible
    from mentions
    inner join definers on mentions.model = definers.model
    inner join modules on mentions.module_id = modules.module_id
),

-- Where several classes define a model, the last one that the module's dependencies load holds.
chosen as (
    select * from candidates
    where is_visible or is_loaded or is_replaced_later
    qualify
        row_number() over (
            partition by src_id, type, model
            order by
                src_id = dst_id desc,
                is_replaced_later desc,
                is_visible and is_imported desc,
                is_visible desc,
                load_rank desc
        ) = 1
)

select
    repo,
    src_id,
    dst_id,
    type,
    role,
    model,
    module_id,
    provider_id,
    is_visible
from chosen
where type != 'OVERLAYS' or edit_policy = 'overlay_only'
