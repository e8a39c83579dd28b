with

variables as (
    select * from {{ ref('int_odoo_untyped_variables') }}
),

model_words as (
    select * from {{ ref('int_odoo_model_words') }}
),

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

framework as (
    select list(name) as names from {{ ref('int_odoo_framework') }}
    where kind = 'member'
),

described as (
    select
        variables.file_id,
        variables.expression_id,
        {{ odoo_word('variables.name') }} as word,
        list_filter(variables.members, lambda _name: not list_contains(framework.names, _name))
            as members
    from variables
    cross join framework
),

-- The whole name counts before any one word of it, as `partner` in `delivery_partner`.
worded as (
    select
        * exclude (word),
        unnest(list_prepend(word, string_split(word, '_'))) as part,
        {{ odoo_word('part') }} as part_word,
        part = word as is_whole
    from described
),

-- Each candidate is a model that the module can see, since it depends on the one that defines it.
visible_words as (
    select distinct modules.module_id, words.word, words.model
    from (select distinct model_words.word, model_words.model from model_words) as words
    inner join classes on words.model = classes.model and classes.is_definer
    inner join modules on list_contains(modules.visible_ids, classes.module_id)
    where words.word not in ({{ odoo_vague_words() }})
),

own_words as (
    select distinct classes.file_id, model_words.word, model_words.model
    from classes
    inner join model_words on classes.model = model_words.holder
),

candidates as (
    select
        worded.expression_id,
        worded.members,
        visible_words.model,
        min([worded.is_whole is false, own_words.model is null]) as distance
    from worded
    inner join paths on worded.file_id = paths.file_id
    inner join visible_words
        on paths.module_id = visible_words.module_id and worded.part_word = visible_words.word
    left join own_words
        on
            worded.file_id = own_words.file_id
            and worded.part_word = own_words.word
            and visible_words.model = own_words.model
    -- One word of a name is too little to go by alone.
    where worded.is_whole or len(worded.members) > 0
    group by all
),

lacking_a_member as (
    select used.expression_id, used.model
    from (select expression_id, model, unnest(members) as name from candidates) as used
    anti join {{ ref('int_odoo_model_members') }} as members
        on used.model = members.model and used.name = members.name
),

fitting as (
    select candidates.*
    from candidates
    anti join lacking_a_member
        on
            candidates.expression_id = lacking_a_member.expression_id
            and candidates.model = lacking_a_member.model
    qualify rank() over (partition by candidates.expression_id order by candidates.distance) = 1
)

select expression_id, min(model) as model
from fitting
group by expression_id
having count(*) = 1
