{#
    The CTEs that `next_steps` reads at each level of a walk. They stay small or cheap, since every
    question pays for them, while `kb_edges` is only probed for the nodes that the walk comes to.

        lineages        One row per class, and `heir` whose objects are of that class.
        classes         One row per class, with its number of `heirs`. `owners` has one per member.
        implied_links   One row per step that is no dependency edge.
        data            The views and records, which code can name without running what they name.
#}
{% macro walk_inputs() -%}
    structure as materialized (
        select src_id, dst_id, type from {{ ref('kb_edges') }}
        where type in ('EXTENDS', 'IMPLEMENTS', 'OVERRIDES')
    ),

    declarations as materialized (
        select
            edges.src_id,
            edges.dst_id,
            if(nodes.type in ({{ given_values('model_kinds') }}), hash(nodes.full_name), null)
                as model
        from {{ ref('kb_edges') }} as edges
        inner join {{ ref('kb_nodes') }} as nodes on edges.dst_id = nodes.id
        where edges.type = 'DECLARES' and nodes.type in ({{ given_values('declared_kinds') }})
    ),

    -- An object is of one class, or of one model that a framework has assembled from several.
    lineages (heir, class_id) as materialized (
        (
            select hash(class_id) as heir, class_id
            from (
                select unnest([src_id, dst_id]) as class_id from structure
                where type != 'OVERRIDES'
            )
            union
            select model as heir, src_id as class_id from declarations
            where model is not null
            union
            select models.heir, declarations.src_id as class_id
            from (
                select distinct hash(model) as heir, hash(class_model) as model
                from ({{ given_rows('model_classes') }})
            ) as models
            inner join declarations on models.model = declarations.model
        )
        union
        select lineages.heir, structure.dst_id
        from lineages
        inner join structure on lineages.class_id = structure.src_id
        where structure.type != 'OVERRIDES'
    ),

    sizes as materialized (
        select class_id as id, count(*) as heirs from lineages
        group by class_id
    ),

    places as (
        select id, path from ({{ rows_at(ref('kb_nodes'), 'id', 'from sizes') }})
    ),

    classes as materialized (
        select sizes.id as class_id, sizes.heirs, models.model
        from sizes
        inner join ({{ as_hash_build_side('places') }}) as placed on sizes.id = placed.id
        left join declarations as models on sizes.id = models.src_id and models.model is not null
        -- A framework may merge these with their siblings.
        where not regexp_matches(placed.path, {{ given_pattern('merged_class_paths') }})
    ),

    owners as materialized (
        select edges.dst_id as id, classes.*
        from {{ ref('kb_edges') }} as edges
        inner join (
            select class_id as holder_id, * from classes
            union all
            select declarations.dst_id as holder_id, classes.*
            from declarations
            inner join classes on declarations.src_id = classes.class_id
        ) as classes on edges.src_id = classes.holder_id
        where edges.type = 'CONTAINS'
    ),

    -- A function within a method has that method's object.
    locals as materialized (
        select edges.src_id as outer_id, edges.dst_id as id
        from {{ ref('kb_edges') }} as edges
        inner join {{ ref('kb_nodes') }} as parents on edges.src_id = parents.id
        where edges.type = 'CONTAINS' and parents.kind in ('function', 'method')
    ),

    implied_links as materialized (
        -- A call that binds to the overridden method can land in the override.
        select
            structure.src_id as from_id, structure.dst_id as to_id, 'dispatch' as via,
            owners.class_id, owners.heirs
        from structure
        left join owners on structure.src_id = owners.id
        where structure.type = 'OVERRIDES'
        union all by name
        -- A framework merges a redeclared field into the one before it.
        select dst_id as from_id, src_id as to_id, 'overrides' as via
        from structure
        where type = 'OVERRIDES' and src_id in (select declarations.dst_id from declarations)
        union all by name
        select
            unnest([src_id, dst_id]) as from_id, unnest([dst_id, src_id]) as to_id,
            'declares' as via, model is not null as is_model
        from declarations
    ),

    -- A view that extends a changed one has changed with it.
    changed_views (id) as (
        select id from changed
        union
        select structure.src_id
        from changed_views
        inner join structure on changed_views.id = structure.dst_id and structure.type = 'EXTENDS'
    ),

    views as materialized (
        select id from {{ ref('kb_nodes') }}
        where type in ({{ given_values('view_kinds') }})
    ),

    data as materialized (
        select id from {{ ref('kb_nodes') }}
        where
            type in ({{ given_values('data_kinds') }})
            and id not in (select changed_views.id from changed_views)
    )
{%- endmacro %}
