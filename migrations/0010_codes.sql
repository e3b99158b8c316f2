-- +goose Up

PRAGMA user_version = 10;

-- Every message is now stored in one form: as codes, one JSON object a line (see the package judge/message).
-- English prose that was stored without codes becomes the code "quote", which prints as it was stored.
-- A quote is secret, so a pupil does not see it: prose cannot be told apart from a hidden test's data.
--
-- To make a quote of each line of a text, its line feeds are first turned into char(127). Stored prose has no such
-- control character, and JSON leaves it unescaped, so it then marks where one quote ends and the next begins.

DROP TRIGGER judgements_are_final;

-- An empty line cannot be a quote of its own, so a message that has one stays whole.
UPDATE judgements
SET notes = '{"code":"quote","args":[{"name":"words","value":' || replace(
        json_quote(iif(instr(char(10) || message || char(10), char(10, 10)) > 0,
                       message, replace(message, char(10), char(127)))),
        char(127),
        '","secret":true}]}' || char(10) || '{"code":"quote","args":[{"name":"words","value":"'
    ) || ',"secret":true}]}' || char(10)
WHERE notes = '' AND message != '';

ALTER TABLE judgements DROP COLUMN message;

-- +goose StatementBegin
CREATE TRIGGER judgements_are_final BEFORE UPDATE ON judgements
BEGIN
    SELECT RAISE(ABORT, 'a judgement is never changed; add a new one');
END;
-- +goose StatementEnd

UPDATE test_results
SET reason = iif(reason != '' OR message = '', reason,
        '{"code":"quote","args":[{"name":"words","value":' || json_quote(message) || ',"secret":true}]}' || char(10)),
    advice = iif(advice != '' OR hint = '', advice,
        '{"code":"quote","args":[{"name":"words","value":' || json_quote(hint) || ',"secret":true}]}' || char(10)),
    message = '',
    hint = ''
WHERE reason = '' AND message != '' OR advice = '' AND hint != '';

ALTER TABLE test_results DROP COLUMN message;
ALTER TABLE test_results DROP COLUMN hint;

UPDATE counterexamples
SET message = '{"code":"quote","args":[{"name":"words","value":' || json_quote(message) || ',"secret":true}]}' || char(10)
WHERE message != '' AND message NOT LIKE '{"code":%';

UPDATE workers
SET differences = '{"code":"quote","args":[{"name":"words","value":' || replace(
        json_quote(replace(differences, char(10), char(127))),
        char(127),
        '","secret":true}]}' || char(10) || '{"code":"quote","args":[{"name":"words","value":"'
    ) || ',"secret":true}]}' || char(10)
WHERE differences != '';

-- UTF-32, and UTF-16 without a byte order mark, are no longer read. A source that was accepted in one of them becomes
-- UTF-16 with a mark, so that it still shows and a rejudge does not give it 0. It keeps its digest as its key.
CREATE TEMP TABLE wide_sources AS
SELECT sha256 AS digest, hex(substr(content, 1, 4)) AS opening FROM sources
WHERE instr(substr(content, 1, 2), x'00') > 0 OR substr(content, 1, 4) = x'FFFE0000';

DELETE FROM wide_sources WHERE digest NOT IN (
    SELECT s.source_sha256 FROM submissions s LEFT JOIN judgements j ON j.submission_id = s.id
    WHERE s.source_sha256 IN (SELECT digest FROM wide_sources) AND (j.verdict IS NOT 'CE' OR j.compile_log != ''));

UPDATE sources SET content = unhex(iif(substr(content, 1, 1) = x'00', 'FEFF', 'FFFE') || hex(content))
WHERE sha256 IN (SELECT digest FROM wide_sources WHERE opening NOT IN ('FFFE0000', '0000FEFF'));

-- The low half of each unit of UTF-32 is that character, or that mark, in UTF-16.
UPDATE sources SET content = (
    WITH RECURSIVE halves (place) AS (
        SELECT iif(substr(sources.content, 1, 1) = x'00', 3, 1)
        UNION ALL
        SELECT place + 4 FROM halves WHERE place + 4 < length(sources.content)
    )
    SELECT unhex(group_concat(hex(substr(sources.content, place, 2)), '')) FROM halves
)
WHERE sha256 IN (SELECT digest FROM wide_sources WHERE opening IN ('FFFE0000', '0000FEFF'));

DROP TABLE wide_sources;
