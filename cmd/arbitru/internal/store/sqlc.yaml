# "go generate ./..." turns the queries into the files named *.gen.go.
version: "2"
sql:
  - engine: sqlite
    schema: ../../../../migrations
    queries: queries
    gen:
      go:
        package: store
        out: .
        output_files_suffix: .gen
        output_db_file_name: db.gen.go
        output_models_file_name: models.gen.go
        omit_unused_structs: true
        omit_sqlc_version: true
        query_parameter_limit: 4
        overrides:
          - {column: "*.*_at", go_type: {type: Time}}
          - {column: "*.late_until", go_type: {type: Time}}
          - {column: "*.late_penalty", go_type: {type: Points}}
          - {column: "*.max_points", go_type: {type: Points}}
          - {column: "appeals.points", go_type: {type: Points}}
          - {column: "classes.rounds", go_type: bool}
          - {column: "*.tags", go_type: {type: Lines}}
          - {column: "workers.compilers", go_type: {type: Lines}}
          - {column: "workers.languages", go_type: {type: Lines}}
          - {column: "workers.differences", go_type: arbitru/judge/message.Text}
          - {column: "*.teacher", go_type: bool}
          - {column: "*.removed", go_type: bool}
          - {column: "*.archived", go_type: bool}
          - {column: "*.unranked", go_type: bool}
          - {column: "*.undated", go_type: bool}
          - {column: "*.displaces", go_type: bool}
          - {column: "*.afresh", go_type: bool}
          - {column: "*.preview", go_type: bool}
          - {column: "*.judged", go_type: bool}
          - {column: "*.rewritten", go_type: bool}
          - {column: "*.scoreboard", go_type: bool}
          - {column: "*.contest", go_type: bool}
          - {column: "assignments.test", go_type: bool}
          - {column: "*.in_rows", go_type: {type: RowSet}}
          - {column: "*.explains", go_type: bool}
          - {column: "*.late", go_type: bool}
          - {column: "*.timed_by_hand", go_type: bool}
          - {column: "*.skips", go_type: bool}
          - {column: "*.skipped", go_type: bool}
          - {column: "*.hidden", go_type: bool}
          - {column: "*.unserved", go_type: bool}
          - {column: "*.excused", go_type: bool}
          - {column: "*.public", go_type: bool}
          - {column: "*.example", go_type: bool}
          - {column: "*.revoked", go_type: bool}
          - {column: "*.unread", go_type: bool}
          - {column: "*.allowed", go_type: bool}
          - {column: "submissions.person_id", go_type: int64}
          - {column: "result_rows.person_id", go_type: int64}
          - {column: "judgements.notes", go_type: arbitru/judge/message.Text}
          - {column: "test_results.reason", go_type: arbitru/judge/message.Text}
          - {column: "test_results.advice", go_type: arbitru/judge/message.Text}
          - {column: "moves.reason", go_type: arbitru/judge/message.Text}
          - {column: "moves.was", go_type: arbitru/judge/message.Text}
          - {column: "moves.became", go_type: arbitru/judge/message.Text}
