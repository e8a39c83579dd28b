{{ config(materialized='table_function', parameters=['model_name']) }}

{% set permissions = 'perm_read, perm_write, perm_create, perm_unlink' %}

with recursive

rights as (
    select * from {{ ref('odoo_access') }}
    where model = model_name or split_part(model_xml_id, '.', 2) = {{ odoo_model_id('model_name') }}
),

-- Odoo also applies the rules of each model that this one delegates to.
guarded (model) as (
    select model_name::varchar as model
    union
    select unnest(from_json(nodes.attrs -> 'inherits', '["varchar"]')) as model
    from guarded
    inner join {{ ref('odoo_classes') }} as classes
        on guarded.model = classes.model and classes.role != 'delegated'
    inner join {{ ref('kb_nodes') }} as nodes on classes.node_id = nodes.id
),

rules as (
    select rules.*, nullif(guarded.model, model_name) as inherited_from
    from {{ ref('odoo_rules') }} as rules
    inner join guarded
        on
            rules.model = guarded.model
            or split_part(rules.model_xml_id, '.', 2) = {{ odoo_model_id('guarded.model') }}
),

implications as (
    select xml_id, unnest(implied_xml_ids) as implied from {{ ref('odoo_groups') }}
),

-- A member of a group is a member of all that it implies. A right with no group is everyone's.
memberships (holder, held) as (
    select xml_id as holder, xml_id as held from {{ ref('odoo_groups') }}
    union
    select coalesce(group_xml_id, 'everyone') as holder, holder as held from rights
    union
    select memberships.holder, implications.implied as held
    from memberships
    inner join implications on memberships.held = implications.xml_id
),

holders as (
    select
        holders.holder,
        list(holders.held) as held
    from memberships as holders
    group by holders.holder
),

granted as (
    select
        holders.holder as name,
        {% for operation in odoo_operations() %}
            bool_or(rights.perm_{{ operation }}) as perm_{{ operation }},
        {% endfor %}
        list_sort(list_distinct(
            list(rights.group_xml_id) filter (rights.group_xml_id != holders.holder)
        )) as group_xml_ids,
        list_sort(list(coalesce(rights.xml_id, rights.path))) as rights,
        (
            select list_sort(list(coalesce(rules.xml_id, rules.path))) from rules
            where len(rules.group_xml_ids) = 0 or list_has_any(rules.group_xml_ids, holders.held)
        ) as rules
    from holders
    inner join rights
        on rights.group_xml_id is null or list_contains(holders.held, rights.group_xml_id)
    where {{ permissions | replace(',', ' or') }}
    group by holders.holder, holders.held
    -- Where a group adds nothing to what everyone has, that one row stands for it.
    having holders.holder = 'everyone' or count(rights.group_xml_id) > 0 or exists (
        select 1 from rules
        where list_has_any(rules.group_xml_ids, holders.held)
    )
),

parts as (
    select 'group' as kind, * from granted
    union all by name
    select
        'right' as kind,
        xml_id as name,
        if(group_xml_id is null, [], [group_xml_id]) as group_xml_ids,
        {{ permissions }}, updated_by, repo, path, line
    from rights
    union all by name
    select 'rule' as kind, xml_id as name, * exclude (xml_id) from rules
    union all by name
    select 'field' as kind, field as name, related_to as inherited_from, * exclude (field)
    from {{ ref('odoo_restricted_fields') }}
    where model = model_name
)

select
    kind,
    name,
    {{ permissions }},
    coalesce(group_xml_ids, []) as group_xml_ids,
    rights,
    if(kind = 'group', coalesce(rules, []), null) as rules,
    domain,
    inherited_from,
    updated_by,
    repo,
    path,
    line
from parts
order by
    list_position(['group', 'right', 'rule', 'field'], kind),
    coalesce(len(parts.group_xml_ids), 0) > 0,
    name
{{ limit_or_error(
    'exists (from parts) or model_name in (select model from ' ~ ref('odoo_classes') ~ ')',
    "'Odoo loads no model named ' || model_name"
) }}
