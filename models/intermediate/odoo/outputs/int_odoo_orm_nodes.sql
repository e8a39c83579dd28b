with

classes as (
    select * from {{ ref('int_odoo_classes') }}
),

members as (
    select * from {{ ref('int_odoo_members') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

controllers as (
    select * from {{ ref('int_odoo_controllers') }}
)

select
    class_id as id,
    repo,
    'Model' as type,
    name,
    path,
    short_name,
    model as full_name,
    coalesce(kind, 'model') as kind,
    'python' as language,
    line_start,
    line_end,
    {% call odoo_attrs() %}
        'model', model,
        'description', description,
        'defines', is_definer,
        'inherit', nullif(inherit, []),
        'inherits', nullif(delegates, []),
        'loaded', is_loaded
    {% endcall %} as attrs
from classes

union all by name
select
    members.member_id as id,
    members.repo,
    'Field' as type,
    members.qualified_name as name,
    members.path,
    members.name as short_name,
    members.model || '.' || members.name as full_name,
    members.field_type as kind,
    'python' as language,
    members.line_start,
    members.line_end,
    {% call odoo_attrs() %}
        'model', members.model,
        'type', members.field_type,
        'comodel', coalesce(members.comodel, comodels.comodel),
        'string', members.label,
        'related', members.related,
        'compute', members.compute,
        'inverse', members.inverse,
        'search', members.search,
        'inverse_name', members.inverse_name,
        'groups', members.groups,
        'store', members.is_stored,
        'required', members.is_required
    {% endcall %} as attrs
from members
left join comodels on members.model = comodels.model and members.name = comodels.name
where members.is_field

union all by name
select
    controller_id as id,
    repo,
    'Controller' as type,
    name,
    path,
    short_name,
    'python' as language,
    line_start,
    line_end,
    {% call odoo_attrs() %}
        'routes', coalesce(routes, []),
        -- With no routes, the method that it overrides is absent, and so is the auth that it keeps.
        'auth', coalesce(auth, if(routes is not null, 'user', null)),
        'type', coalesce(request_type, if(routes is not null, 'http', null)),
        'methods', http_methods,
        'loaded', is_loaded
    {% endcall %} as attrs
from controllers
