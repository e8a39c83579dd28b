unit_tests:
  - name: a_framework_defines_its_own_symbols_and_those_of_earlier_releases
    model: int_msbuild_constants
    given:
      - input: ref('int_msbuild_properties')
        format: sql
        rows: |
          select 1 as file_id, replace('|sdk=s|targetframework=net35', '|', chr(31)) as properties
          union all
          select 2, replace('|targetframework=net35|defineconstants=B; A,B', '|', chr(31))
    expect:
      format: sql
      rows: |
        select 1 as file_id, [
          'DEBUG', 'NET20_OR_GREATER', 'NET30_OR_GREATER', 'NET35', 'NET35_OR_GREATER',
          'NETFRAMEWORK', 'TRACE'
        ] as define_constants
        union all
        select 2, ['A', 'B']

  - name: the_nearest_workspace_counts_and_a_cycle_of_parents_ends
    model: int_manifest_parents
    given:
      - input: ref('stg_manifests')
        rows:
          - {file_id: 1, repo: r, registry: crates.io, directory: "", is_workspace: true}
          - {file_id: 2, repo: r, registry: crates.io, directory: a, is_workspace: true}
          - {file_id: 3, repo: r, registry: crates.io, directory: a/b, is_workspace: false}
          - {file_id: 4, repo: r, registry: maven, name: "g:x", parent_name: "g:y"}
          - {file_id: 5, repo: r, registry: maven, name: "g:y", parent_name: "g:x"}
    expect:
      format: csv
      rows: |
        file_id,parent_id,distance
        1,1,0
        2,2,0
        3,3,0
        3,2,1
        4,4,0
        4,5,1
        5,5,0
        5,4,1

  - name: a_central_version_yields_to_the_references_own
    model: int_requirements_nuget
    given:
      - input: ref('int_msbuild_items')
        format: csv
        rows: |
          file_id,position,item_type,operation,value,version,is_active,is_ever_active
          1,1,packageversion,include,a,1.0,true,true
          1,2,packageversion,include,B,1.0,true,true
          1,3,packageversion,include,Unused,1.0,true,true
          1,4,packagereference,include,A,,true,true
          1,5,packagereference,include,B,2.0,true,true
          1,6,packagereference,include,Dropped,1.0,true,true
          1,7,packagereference,remove,Dropped,,true,true
    expect:
      rows:
        - {name: A, version: "1.0"}
        - {name: B, version: "2.0"}

  - name: dotnet_references_are_transitive_and_cargo_dependencies_are_not
    model: int_projects_visible
    given:
      - input: ref('int_projects')
        format: csv
        rows: |
          project_id,repo,registry,directory
          00000000-0000-0000-0000-000000000001,app,nuget,a
          00000000-0000-0000-0000-000000000002,middle,nuget,a
          00000000-0000-0000-0000-000000000003,base,nuget,a
          00000000-0000-0000-0000-000000000004,app,crates.io,b
          00000000-0000-0000-0000-000000000005,middle,crates.io,b
          00000000-0000-0000-0000-000000000006,base,crates.io,b
      - input: ref('int_project_links')
        format: csv
        rows: |
          project_id,visible_id,via,import_name
          00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002,path,
          00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000003,path,
          00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000002,path,
          00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000005,path,middle
          00000000-0000-0000-0000-000000000005,00000000-0000-0000-0000-000000000006,path,base
      - {input: ref('int_workspace_members'), rows: []}
      - {input: ref('int_gradle_assumed_links'), rows: []}
    expect:
      format: csv
      rows: |
        registry,repo,visible_repo,depth
        nuget,app,app,0
        nuget,app,middle,1
        nuget,app,base,2
        nuget,middle,middle,0
        nuget,middle,base,1
        nuget,base,base,0
        nuget,base,middle,1
        crates.io,app,app,0
        crates.io,app,middle,1
        crates.io,middle,middle,0
        crates.io,middle,base,1
        crates.io,base,base,0

  - name: a_package_has_one_provider_or_none
    model: int_requirements
    given:
      - input: ref('stg_origins')
        rows: [{repo: app}, {repo: one}, {repo: two}]
      - {input: ref('int_workspace_members'), rows: []}
      - input: ref('int_projects')
        format: csv
        rows: |
          project_id,repo,path,registry,package,is_private
          00000000-0000-0000-0000-000000000001,one,a/package.json,npm,tied,false
          00000000-0000-0000-0000-000000000002,two,a/package.json,npm,tied,false
          00000000-0000-0000-0000-000000000003,one,b/package.json,npm,real,false
          00000000-0000-0000-0000-000000000004,two,fixtures/b/package.json,npm,real,false
          00000000-0000-0000-0000-000000000005,two,c/package.json,npm,unpublished,true
      - input: ref('int_requirements_declared')
        rows:
          - {repo: app, registry: npm, package: tied, source_package: tied}
          - {repo: app, registry: npm, package: real, source_package: real}
          - {repo: app, registry: npm, package: unpublished, source_package: unpublished}
    expect:
      rows:
        - {package: tied, provider_id: null}
        - {package: real, provider_id: 00000000-0000-0000-0000-000000000003}
        - {package: unpublished, provider_id: null}
