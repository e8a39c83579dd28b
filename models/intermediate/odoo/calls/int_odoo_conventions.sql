with

variables as (
    select * from {{ ref('int_odoo_untyped_variables') }}
),

model_words as materialized (
    select * from {{ ref('int_odoo_model_words') }}
),

words as materialized (
    select distinct word, model from model_words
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

-- The whole name counts before any one word of it, as `partner` in `delivery_partner`. One word is
-- too little to go by where no member of a model is used.
parts as (
    select *, unnest(list_prepend(word, if(len(members) > 0, string_split(word, '_'), []))) as part
    from described
),

-- Each step is materialized, or DuckDB would pair the modules or the models with all else first.
worded as materialized (
    select
        parts.file_id,
        parts.expression_id,
        paths.module_id,
        parts.members,
        {{ odoo_word('parts.part') }} as word,
        parts.part = parts.word as is_whole
    from parts
    inner join paths on parts.file_id = paths.file_id
),

candidates as materialized (
    select distinct worded.word, worded.members, words.model
    from worded
    inner join words on worded.word = words.word
    where worded.word not in ({{ odoo_vague_words() }})
),

lacking_a_member as (
    select used.members, used.model
    from (select members, model, unnest(members) as name from candidates) as used
    anti join {{ ref('int_odoo_model_members') }} as declared
        on used.model = declared.model and used.name = declared.name
),

fitting as materialized (
    select worded.*, candidates.model
    from candidates
    anti join lacking_a_member
        on
            candidates.members = lacking_a_member.members
            and candidates.model = lacking_a_member.model
    inner join worded on candidates.word = worded.word and candidates.members = worded.members
),

definers as (
    select model, list(module_id) as module_ids from classes
    where is_definer
    group by model
),

own_words as materialized (
    select distinct classes.file_id, model_words.word, model_words.model
    from classes
    inner join model_words on classes.model = model_words.holder
),

nearest as (
    select fitting.expression_id, fitting.model
    from fitting
    inner join definers on fitting.model = definers.model
    inner join modules on fitting.module_id = modules.module_id
    left join own_words
        on
            fitting.file_id = own_words.file_id
            and fitting.word = own_words.word
            and fitting.model = own_words.model
    where list_has_any(modules.visible_ids, definers.module_ids)
    qualify rank() over (
        partition by fitting.expression_id order by fitting.is_whole desc, own_words.model is null
    ) = 1
)

select expression_id, min(model) as model
from nearest
group by expression_id
having count(distinct model) = 1
