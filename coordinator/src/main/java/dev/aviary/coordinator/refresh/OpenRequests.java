package dev.aviary.coordinator.refresh;

import java.util.List;
import java.util.stream.Stream;

/** The scheduler's state: the requests that have not ended, oldest first. */
public record OpenRequests(List<RefreshRequest> requests) {
    static final OpenRequests NONE = new OpenRequests(List.of());

    OpenRequests after(RefreshEvent event) {
        return new OpenRequests(
                switch (event) {
                    case RefreshEvent.Requested(RefreshRequest request) ->
                        Stream.concat(requests.stream(), Stream.of(request)).toList();
                    case RefreshEvent.Ended(String id) ->
                        requests.stream()
                                .filter(request -> !request.id().equals(id))
                                .toList();
                });
    }

    boolean hasRequestFor(long viewId) {
        return requests.stream().anyMatch(request -> request.viewId() == viewId);
    }
}
