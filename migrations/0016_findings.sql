-- +goose Up

PRAGMA user_version = 16;

-- A judgement in which nothing was found is searched again when someone looks at it, since more can be found now.
DELETE FROM explanations WHERE findings = 'null';

-- A failing input is now one of a judgement's findings. An old one may be a hidden test, so it is not marked as an
-- example, and only teachers see it.
INSERT INTO explanations (judgement_id, findings)
SELECT judgement_id, '[]' FROM counterexamples
WHERE input != '' AND judgement_id NOT IN (SELECT judgement_id FROM explanations);

UPDATE explanations
SET findings = json_insert(findings, '$[#]', json((
    SELECT json_object('kind', 'case', 'line', 0, 'text', message, 'input', input, 'expected', answer, 'output', output)
    FROM counterexamples WHERE counterexamples.judgement_id = explanations.judgement_id
)))
WHERE judgement_id IN (SELECT judgement_id FROM counterexamples WHERE input != '');

DROP TABLE counterexamples;
