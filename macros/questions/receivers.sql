{#
    The CTEs for one level of a walk that end in `receivers`: one row per row of `uses` and class on
    whose objects the member is used. `related` says which classes the same object can be of.
#}
{% macro receivers_of_uses() -%}
    -- The class of an object matters only to a row that is about one class.
    narrowed as materialized (
        select id, class_id from frontier
        where heirs is not null or by_dispatch
    ),

    narrowed_uses as materialized (
        {{ rows_at('uses', 'dst_id', 'from narrowed') }}
    ),

    members as materialized (
        {{ rows_at('owners', 'id', 'select unnest([src_id, dst_id]) as id from narrowed_uses') }}
    ),

    heirs as materialized (
        {{ rows_at('lineages', 'class_id', '
            select class_id as id from narrowed
            union all
            select class_id as id from members semi join narrowed using (id)
        ') }}
    ),

    kin as materialized (
        {{ rows_at('lineages', 'heir', 'select heir as id from heirs') }}
    ),

    -- The classes that one object can be of.
    related as materialized (
        select distinct heirs.class_id, kin.class_id as other_id
        from heirs
        inner join kin on heirs.heir = kin.heir
    ),

    receivers as materialized (
        select
            used.src_id, used.dst_id, classes.class_id, classes.heirs,
            -- Records of a method's own model mostly come from `self`, and may then be of an heir.
            if(used.receiver = 'other' and users.model = classes.model, 'self', used.receiver)
                as receiver
        from ({{ rows_at(ref('kb_receivers'), 'dst_id', 'from narrowed') }}) as used
        inner join members on used.dst_id = members.id
        left join members as users on used.src_id = users.id
        -- A class that only delegates to the member's owner says nothing of the object behind it.
        left join related
            on members.class_id = related.class_id and used.class_id = related.other_id
        left join classes on related.other_id = classes.class_id
        union all
        -- A hook runs on the object of its test.
        select hooks.src_id, hooks.dst_id, members.class_id, members.heirs, 'other' as receiver
        from narrowed_uses as hooks
        inner join members on hooks.src_id = members.id
        where hooks.via = 'uses_fixture'
    )
{%- endmacro %}
