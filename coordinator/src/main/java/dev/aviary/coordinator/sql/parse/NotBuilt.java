package dev.aviary.coordinator.sql.parse;

import dev.aviary.coordinator.sql.Position;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL of other systems that Aviary does not have yet. Where it stops the grammar, the error names it. */
final class NotBuilt {
    static final Set<String> STATEMENTS = Keywords.words("""
            ABORT ALTER ANALYZE ATTACH BEGIN CALL CHECKPOINT COMMENT COMMIT COPY DEALLOCATE DELETE DETACH END EXECUTE
            EXPORT GRANT IMPORT INSTALL LOAD MERGE MSCK OPTIMIZE PIVOT PRAGMA PREPARE RENAME REVOKE ROLLBACK SAVEPOINT
            START SUMMARIZE TRUNCATE UNPIVOT UPDATE UPSERT VACUUM""");

    /** A longer phrase comes before any that it starts with. */
    private static final List<String> IN_STATEMENTS = phrases("""
            PRIMARY KEY, FOREIGN KEY, UNIQUE KEY, AGGREGATE KEY, DUPLICATE KEY, NOT NULL, UNIQUE, DEFAULT, CHECK,
            REFERENCES, CONSTRAINT, COLLATE, COMMENT, GENERATED, AUTO_INCREMENT, SUM, MIN, MAX, ENGINE, PROPERTIES,
            DISTRIBUTED BY, CLUSTERED BY, PARTITION BY, ORDER BY, ROW FORMAT, PARTITION, CASCADE, BY NAME, LIKE, ARRAY,
            INSERT OVERWRITE, INSERT OR, SET LOCAL, SET GLOBAL, SET TRANSACTION, SET ROLE, SHOW CREATE, SHOW GRANTS,
            CREATE TEMPORARY, CREATE TEMP, CREATE INDEX, CREATE USER, CREATE ROLE, CREATE POLICY, CREATE SEQUENCE,
            CREATE FUNCTION, CREATE MACRO, CREATE TYPE, DROP INDEX, DROP USER, DROP ROLE, DROP POLICY""");

    private static final List<String> IN_QUERIES = phrases("""
            ON CONFLICT, ON DUPLICATE KEY, DISTINCT ON, RETURNING, COLLATE, INTO, FOR UPDATE, BY NAME, USING SAMPLE,
            TABLESAMPLE, EXCLUDE, PIVOT, UNPIVOT, IGNORE NULLS, RESPECT NULLS, AS MATERIALIZED, AT TIME ZONE, SIMILAR TO""");

    private NotBuilt() {}

    /** The refusal of a phrase that covers the given lexeme, if there is one. */
    static @Nullable AviaryException at(Lexemes text, int at, boolean query) {
        for (String phrase : query ? IN_QUERIES : IN_STATEMENTS) {
            List<String> words = List.of(phrase.split(" "));
            for (int start = at - words.size() + 1; start <= at; start++) {
                int first = start;
                if (IntStream.range(0, words.size())
                        .allMatch(i -> text.get(first + i).is(words.get(i)))) {
                    return refuse(text.position(first), phrase);
                }
            }
        }
        return null;
    }

    static AviaryException refuse(Position position, String feature) {
        return position.error(ErrorCode.NOT_SUPPORTED, feature + " is not supported yet");
    }

    private static List<String> phrases(String text) {
        return List.of(text.split(",\\s+"));
    }
}
