{{ config(materialized='table', meta={
    'only_with': ['signs_of_views'],
    'reach': dict(
        all_by(if_any_use('views'), [
            'int_definitions', 'int_ancestors', 'int_framework_terms', 'int_framework_values',
        ]),
        int_references="select 1 from changed semi join int_definitions as attributes
            on src_id = node_id and attributes.name in ('model', 'queryset')"
    ),
}) }}

with uses as (
    select rule, settings, library from {{ ref('int_framework_uses') }}
    where topic = 'views'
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

select * replace (coalesce(name, {{ hole() }}) as name) from stated
union
select * from implied
