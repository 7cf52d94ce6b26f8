<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>consumer</artifactId>
    <version>1</version>
  </parent>
  <artifactId>all</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.synfp</groupId>
      <artifactId>synfp-eval</artifactId>
      <version>${synfp.version}</version>
    </dependency>
    <dependency>
      <groupId>org.synfp</groupId>
      <artifactId>synfp-torch</artifactId>
      <version>${synfp.version}</version>
    </dependency>
  </dependencies>
</project>
