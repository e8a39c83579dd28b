models:
  - name: int_history_files
    description: >
      One row per path and stretch of positions through which its content stays the same. The
      working tree is the last position. Rows grow with changes, not with versions.
  - name: int_history_items
    description: >
      One row per such stretch and thing in it: the file, each symbol and each section.
      `state_key` is equal for things of one place, name and text.
  - name: int_history_changes
    description: >
      One row per side, old or new, of each file that differs between a commit or the working tree
      and a parent. Both sides of a renamed file share a `file_pair`.
  - name: int_history_steps
    description: >
      One row per thing that a commit added, removed, changed or moved, as a pair of states.
      The old one is null for an addition, and the new one for a removal.
  - name: int_history_links
    description: One row per pair of states that are of the same thing.
  - name: int_history_lineages
    description: >
      One row per state, with the id that all states of one thing share. That is the live node's
      id, where the thing still exists.
  - name: int_history_states
    description: One row per item, with its lineage and the node, past or live, that has its text.
  - name: int_history_replacements
    description: One row per past state's node and node that replaced it. They never form a loop.
  - name: int_history_nodes
    description: One row per Version, FileVersion or SymbolVersion node.
  - name: int_history_edges
    description: One row per edge between versions or states.
  - name: int_history_problems
    description: One row per part of the past that is missing or was only partly read.

unit_tests:
  - name: old_and_new_symbols_pair_only_where_one_fits
    model: int_history_steps
    given:
      - input: ref('int_history_changes')
        format: csv
        rows: |
          repo,parent,position,file_pair,is_old,path,first_position
          r,0,1,a,true,a,0
          r,0,1,a,false,a,1
          r,0,1,b,false,b,1
      - input: ref('int_history_items')
        format: csv
        rows: |
          repo,path,file_name,first_position,type,name,short_name,hash,state_key
          r,a,a,0,Symbol,same,same,h,1
          r,a,a,1,Symbol,same,same,h,1
          r,a,a,0,Symbol,edited,edited,before,2
          r,a,a,1,Symbol,edited,edited,after,3
          r,a,a,0,Symbol,put(int),put,before,4
          r,a,a,1,Symbol,put(long),put,after,5
          r,a,a,0,Symbol,moved,moved,h,6
          r,b,b,1,Symbol,moved,moved,h,7
          r,a,a,0,Symbol,main,main,one,8
          r,b,b,1,Symbol,main,main,another,9
      - {input: ref('stg_texts'), rows: []}
    expect:
      format: csv
      rows: |
        old_key,new_key
        2,3
        4,5
        6,7
        8,
        ,9

  - name: a_name_that_comes_back_goes_on_and_one_that_is_reused_does_not
    model: int_history_links
    given:
      - input: ref('int_history_items')
        format: csv
        rows: |
          repo,type,path,name,first_position,state_key
          r,Symbol,a,restored,0,1
          r,Symbol,a,restored,2,2
          r,Symbol,a,reused,0,3
          r,Symbol,b,reused,1,4
          r,Symbol,a,reused,2,5
      - input: ref('stg_commits')
        format: sql
        rows: select 'r' as repo, position, [position - 1] as parents from range(3) as t (position)
      - input: ref('int_history_steps')
        format: csv
        rows: |
          repo,position,old_key,new_key
          r,1,1,
          r,2,,2
          r,1,3,4
          r,2,,5
    expect:
      rows:
        - {old_key: 1, new_key: 2, is_replacement: true}
        - {old_key: 3, new_key: 4, is_replacement: true}
