package dev.aviary.coordinator.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aviary.coordinator.sql.Statement;
import dev.aviary.coordinator.sql.Statements;
import org.junit.jupiter.api.Test;

class KeywordsTest {
    @Test
    void everyKeywordOfAStatementIsAlsoAName() {
        for (String word : Keywords.OF_STATEMENTS) {
            var table = (Statement.CreateTable) Statements.parse("CREATE TABLE %s (%s INT)".formatted(word, word));
            assertThat(table.name().name()).isEqualTo(word);
            assertThat(table.columns().getFirst().name().text()).isEqualTo(word);
        }
    }
}
