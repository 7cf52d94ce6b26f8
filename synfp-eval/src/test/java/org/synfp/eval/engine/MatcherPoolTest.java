package org.synfp.eval.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.synfp.api.Matcher;

class MatcherPoolTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void closeReturnsWhileEveryMatcherHangsInClose() throws Exception {
    CountDownLatch closeCalls = new CountDownLatch(3);
    CountDownLatch release = new CountDownLatch(1);
    MatcherPool pool = MatcherPool.create(() -> new HangingMatcher(closeCalls, release), true, 3);
    try {
      pool.close(Duration.ofMillis(20));
      closeCalls.await();
      assertThat(closeCalls.getCount()).isZero();
    } finally {
      release.countDown();
    }
  }

  private record HangingMatcher(CountDownLatch closeCalls, CountDownLatch release)
      implements Matcher<Object> {
    @Override
    public String name() {
      return "hanging";
    }

    @Override
    public double compare(Object probe, Object candidate) {
      return 0;
    }

    @Override
    public void close() {
      closeCalls.countDown();
      Uninterruptibles.awaitUninterruptibly(release);
    }
  }
}
