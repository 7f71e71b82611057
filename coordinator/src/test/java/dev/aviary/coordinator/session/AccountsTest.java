package dev.aviary.coordinator.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.catalog.Catalog;
import dev.aviary.shared.catalog.Change;
import dev.aviary.shared.catalog.Commits;
import dev.aviary.shared.catalog.Snapshots;
import dev.aviary.shared.error.AviaryException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class AccountsTest {
    private final MemoryCatalog catalog = new MemoryCatalog();
    private final Accounts accounts = new Accounts(catalog, catalog);

    @Test
    void onlyTheFirstStartSetsThePassword() {
        accounts.ensureAdmin(() -> "sécret");
        Accounts restarted = new Accounts(catalog, catalog);
        restarted.ensureAdmin(() -> Assertions.fail("asked again"));

        assertThat(catalog.latest().passwordHashes().get("admin")).doesNotContain("sécret");
        assertThat(restarted.verify("Admin", "sécret")).isEqualTo("admin");
        assertThat(restarted.verify("admin", "secret")).isNull();
        assertThat(restarted.verify("admin", "")).isNull();
        assertThat(restarted.verify("nobody", "sécret")).isNull();
    }

    @Test
    void aRememberedPasswordEndsWithItsHash() {
        accounts.ensureAdmin(() -> "old");
        assertThat(accounts.verify("admin", "old")).isNotNull();
        AviaryException.await(catalog.commit(List.of(new Change.SetPasswordHash("admin", PasswordHash.of("new")))));
        assertThat(accounts.verify("admin", "old")).isNull();
        assertThat(accounts.verify("admin", "new")).isNotNull();
    }

    @Test
    void refusesAnEmptyPassword() {
        assertThatThrownBy(() -> accounts.ensureAdmin(() -> "")).hasMessageContaining("cannot be empty");
    }

    private static final class MemoryCatalog implements Snapshots, Commits {
        private Catalog catalog = Catalog.EMPTY;

        @Override
        public CompletionStage<Catalog> commit(List<Change> changes) {
            catalog = catalog.apply(changes);
            return CompletableFuture.completedFuture(catalog);
        }

        @Override
        public Catalog latest() {
            return catalog;
        }

        @Override
        public Lease pin() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Catalog at(long version) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Subscription onChange(Consumer<Catalog> listener) {
            throw new UnsupportedOperationException();
        }
    }
}
