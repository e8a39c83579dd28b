{# What the first remaining name of each row of `hops` means. It reads the CTEs of `resolve_paths`. #}
{% macro next_hop(max_hops) -%}
    select
        hops.* exclude (enclosing_type_id),
        search_order.enclosing_type_id,
        coalesce(duplicates.entity_id, bindings.entity_id) as entity_id,
        bindings.role,
        bindings.target_id,
        bindings.role = 'type' and bindings.type_arity != hops.type_arity as has_other_arity
    from hops
    inner join search_order
        on hops.start_id = search_order.start_id and hops.is_lexical = search_order.is_lexical
    inner join bindings
        on search_order.container_id = bindings.container_id and hops.names[1] = bindings.name
    left join {{ ref('int_duplicate_types_chosen') }} as duplicates
        on
            hops.file_id = duplicates.file_id
            and hops.names[1] = duplicates.name
            and if(bindings.role = 'type', bindings.container_id, null)
            = duplicates.container_id
    left join visible_projects
        on
            hops.project_set = visible_projects.viewer_set
            and bindings.project_set = visible_projects.visible_set
    left join unseen
        on {{ file_of('hops.path_id') }} = unseen.file_id and bindings.entity_id = unseen.entity_id
    where
        unseen.file_id is null
        and hops.hop < {{ max_hops }}
        -- Only a type, a module or a namespace can stand before a dot.
        and {{ in_space(
            'bindings.spaces', 'if(len(hops.names) = 1, hops.spaces, ' ~ type_space() ~ ')'
        ) }}
        -- Importing a namespace brings in its types, and not the namespaces within it.
        and (
            not (search_order.is_imported and bindings.role = 'namespace')
            or hops.family in ({{ given_values('imports_namespaces') }})
        )
        -- `from . import json` in a package means its submodule, not that very import.
        and bindings.entity_id is distinct from hops.alias_id
        -- If the file sees none of several duplicate types, the search goes on past them.
        and (
            bindings.role != 'type'
            or bindings.entity_id != {{ ambiguous_id() }}
            or duplicates.file_id is not null
        )
        -- A namespace spans projects, and a file sees only what its own can reach.
        and (
            hops.project_set is null
            or bindings.project_set is null
            or visible_projects.viewer_set is not null
        )
    qualify
        rank() over (
            partition by hops.path_id, hops.start_id, hops.alias_id
            order by
                -- A type's arguments may be left out, but those that are given must fit.
                has_other_arity and len(hops.names) = 1 and hops.type_arity > 0,
                search_order.distance,
                has_other_arity,
                -- Overloads all tie here, since the arguments choose among them later.
                if(bindings.is_overloadable, 0, bindings.preference)
        ) = 1
{%- endmacro %}
