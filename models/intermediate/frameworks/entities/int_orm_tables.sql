with uses as (
    select * from {{ ref('int_orm_uses') }}
),

symbols as (
    select node_id, repo, path, short_name, signature from {{ ref('stg_symbols') }}
),

classes as materialized (
    select repo, class_id, framework, settings, symbol_name from uses
    where role = 'entity' and class_id is not null
    union all by name
    select symbols.repo, symbols.node_id as class_id, bases.framework, bases.settings
    from (
        select distinct
            repo, framework, settings, concat(library, settings ->> 'base_suffix') as library
        from uses
        where role = 'base'
    ) as bases
    inner join {{ ref('int_framework_classes') }} as heirs on bases.library = heirs.library
    inner join symbols on heirs.node_id = symbols.node_id and bases.repo = symbols.repo
    where coalesce(regexp_matches(symbols.signature, bases.settings ->> 'signature'), true)
),

own_members as materialized (
    select class_id, node_id, name from {{ ref('int_framework_members') }}
    where position = 0 and name in ('Meta', 'db_table', 'app_label', '__tablename__', 'table')
),

constants as materialized (
    select * from {{ ref('int_framework_constants') }}
    where name in ('db_table', 'app_label', '__tablename__', 'label', 'table')
),

-- What a class sets in its own body, or in a class within that.
options as materialized (
    select
        coalesce(outers.class_id, own_members.class_id) as class_id,
        concat_ws('.', outers.name, own_members.name) as name,
        coalesce(constants.text, {{ hole() }}) as text
    from own_members
    left join own_members as outers on own_members.class_id = outers.node_id
    left join constants on own_members.node_id = constants.node_id
),

-- A Django app is named after its folder, unless its AppConfig has a label.
app_labels as (
    select symbols.repo, {{ parent_path('symbols.path') }} as folder, min(constants.text) as label
    from constants
    inner join symbols on constants.node_id = symbols.node_id
    where constants.name = 'label' and ends_with('/' || symbols.path, '/apps.py')
    group by all
),

located as (
    select
        classes.*,
        symbols.path,
        symbols.short_name,
        if(
            {{ base_name('symbols.path') }} = 'models.py',
            {{ parent_path('symbols.path') }},
            regexp_replace(symbols.path, '/(models/.*|[^/]*)$', '')
        ) as folder
    from classes
    inner join symbols on classes.class_id = symbols.node_id
),

given as (
    select class_id, table_name, schema_name, if(is_fluent, 1, if(role = 'table', 2, 3)) as rank
    from uses
    where role in ('entity', 'table') and coalesce(table_name, schema_name) is not null
),

named as (
    select
        located.*,
        given.schema_name,
        case located.settings ->> 'default_table'
            when 'class' then located.short_name
            when 'plural' then {{ plural('located.short_name') }}
            when 'member' then located.symbol_name
            when 'app_and_class'
                then
                    coalesce(labels.text, app_labels.label, {{ base_name('located.folder') }})
                    || '_' || located.short_name
        end as default_name,
        coalesce(given.table_name, options.text, default_name) as name,
        case
            when given.table_name is not null then given.rank
            when options.text is not null then 4
            when (located.settings ->> 'default_table') = 'member' then 5
            when default_name is not null then 6
            else 7
        end as rank
    from located
    left join given on located.class_id = given.class_id
    left join options
        on
            located.class_id = options.class_id
            and (located.settings ->> 'table_constant') = options.name
    left join options as labels
        on located.class_id = labels.class_id and labels.name = 'Meta.app_label'
    left join app_labels on located.repo = app_labels.repo and located.folder = app_labels.folder
)

select distinct
    repo,
    path,
    class_id,
    framework,
    (settings ->> 'snake_case') is not null as is_loose,
    (settings ->> 'only_marked_fields') is not null as only_marked_fields,
    settings ->> 'key_suffix' as key_suffix,
    {{ unquoted_name('schema_name') }} as qualifier,
    {{ unquoted_name('name') }} as name
from named
qualify rank = min(rank) over (partition by class_id)
