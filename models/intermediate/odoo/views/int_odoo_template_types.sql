with

given as (
    select * from {{ ref('int_odoo_template_variables') }}
),

views as (
    select * from {{ ref('int_odoo_views') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

definers as (
    select * from {{ ref('int_odoo_classes') }}
    where is_definer
),

words as (
    select distinct word, model from {{ ref('int_odoo_model_words') }}
    where word not in ({{ odoo_vague_words() }}, 'object')
),

used as (
    select distinct
        views.view_id,
        views.module_id,
        mentions.variable,
        coalesce(mentions.subview[1], split_part(mentions.name, '.', 1)) as member
    from {{ ref('stg_odoo_view_mentions') }} as mentions
    inner join views
        on
            mentions.file_id = views.file_id
            and list_contains(views.record_starts, mentions.view_start)
    anti join given on views.view_id = given.view_id and mentions.variable = given.name
    where
        mentions.variable is not null
        and member not in (select framework.name from {{ ref('int_odoo_framework') }} as framework)
),

variables as (
    select distinct view_id, module_id, variable, {{ odoo_word("ltrim(variable, '?')") }} as word
    from used
),

-- The whole name counts before any one word of it, as `order` in `website_sale_order`.
parts as (
    select
        * exclude (word),
        unnest(list_prepend(word, string_split(word, '_'))) as part,
        part = word as is_whole
    from variables
),

candidates as (
    select parts.view_id, parts.variable, words.model, bool_or(parts.is_whole) as is_whole
    from parts
    inner join words on {{ odoo_word('parts.part') }} = words.word
    inner join definers on words.model = definers.model
    inner join modules on parts.module_id = modules.module_id
    where list_contains(modules.visible_ids, definers.module_id)
    group by all
),

lacking_a_member as (
    select candidates.*
    from candidates
    inner join used on candidates.view_id = used.view_id and candidates.variable = used.variable
    anti join {{ ref('int_odoo_model_members') }} as members
        on candidates.model = members.model and used.member = members.name
),

fitting as (
    select * from (
        select * from candidates
        except
        select * from lacking_a_member
    ) as complete
    qualify is_whole = bool_or(is_whole) over (partition by view_id, variable)
)

select view_id, name, model, is_certain, null as basis from given
union all
select view_id, variable as name, min(model) as model, false as is_certain, 'convention' as basis
from fitting
group by view_id, variable
having count(*) = 1
