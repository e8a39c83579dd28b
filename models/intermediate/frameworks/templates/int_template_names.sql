with uses as (
    select use_id, rule, role, settings, library, file_id, node_id
    from {{ ref('int_framework_uses') }}
    where topic = 'templates'
),

-- A call that is given several values names the strings among them.
rendered as (
    select uses.use_id, uses.rule, uses.file_id, coalesce(arguments.text, {{ hole() }}) as name
    from uses
    inner join {{ ref('int_framework_arguments') }} as arguments on uses.use_id = arguments.use_id
    where arguments.parameter = 'template' and arguments.key is null
    qualify arguments.text is not null or count(arguments.text) over (partition by uses.use_id) = 0
),

views as materialized (
    select distinct
        uses.rule,
        classes.node_id,
        definitions.file_id,
        uses.settings -> 'suffixes' ->> string_split(uses.library, '.')[-1] as suffix
    from uses
    inner join {{ ref('int_framework_classes') }} as classes on uses.library = classes.library
    inner join {{ ref('int_definitions') }} as definitions on classes.node_id = definitions.node_id
    where uses.role = 'template_view'
),

attributes as materialized (
    select class_id, name, arg_min(node_id, position) as node_id
    from {{ ref('int_framework_members') }}
    where
        name in ('template_name', 'template_name_suffix', 'get_template_names', 'model', 'queryset')
        and class_id in (select views.node_id from views)
    group by class_id, name
),

stated as (
    select views.rule, views.file_id, views.node_id, constants.text as name
    from views
    inner join attributes on views.node_id = attributes.class_id
    left join {{ ref('int_framework_constants') }} as constants
        on attributes.node_id = constants.node_id
    where attributes.name in ('template_name', 'template_name_suffix', 'get_template_names')
),

-- Otherwise the name is `app/model_list.html`, where the app is the folder of the model's module.
implied as (
    select
        views.rule,
        views.file_id,
        views.node_id,
        concat(
            regexp_extract(files.path, '([^/]+)/models(\.py$|/)', 1),
            '/', lower(models.name), views.suffix, '.html'
        ) as name
    from views
    inner join attributes on views.node_id = attributes.class_id
    inner join {{ ref('int_references') }} as named on attributes.node_id = named.src_id
    inner join {{ ref('int_definitions') }} as models on named.dst_id = models.node_id
    inner join {{ ref('int_files_classified') }} as files on models.file_id = files.file_id
    where
        attributes.name in ('model', 'queryset')
        and models.role = 'type'
        and views.suffix is not null
        and views.node_id not in (select stated.node_id from stated)
)

select 'RENDERS' as type, * from rendered
union by name
select 'RENDERS' as type, * replace (coalesce(name, {{ hole() }}) as name) from stated
union by name
select 'RENDERS' as type, * from implied
union by name
select
    if(tag = 'extends', 'EXTENDS', 'INCLUDES') as type,
    'template.' || tag as rule,
    file_id,
    name,
    line
from {{ ref('stg_template_tags') }}
