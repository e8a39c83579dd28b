with uses as (
    select use_id, rule, role, file_id from {{ ref('int_framework_uses') }}
    where topic = 'templates'
),

-- A call that is given several values names the strings among them.
rendered as (
    select
        uses.use_id, uses.rule, uses.file_id,
        coalesce(arguments.text, {{ hole() }}) as name,
        uses.role = 'default' as is_optional
    from uses
    inner join {{ ref('int_framework_arguments') }} as arguments on uses.use_id = arguments.use_id
    where arguments.parameter = 'template' and arguments.key is null
    qualify arguments.text is not null or count(arguments.text) over (partition by uses.use_id) = 0
)

select 'RENDERS' as type, * from rendered
union by name
select 'RENDERS' as type, * from {{ ref('int_view_templates') }}
union by name
select
    if(tag = 'extends', 'EXTENDS', 'INCLUDES') as type,
    'template.' || tag as rule,
    file_id,
    name,
    line,
    -- A component's tag may mean a class or a library's component.
    tag = 'tag' as is_optional
from {{ ref('stg_template_tags') }}
