<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.synfp</groupId>
    <artifactId>synfp-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>synfp-examples</artifactId>
  <packaging>pom</packaging>
  <description>The synfp command and example programs.</description>

  <modules>
    <module>cli</module>
    <module>junit</module>
  </modules>

  <!-- These modules are not libraries, so they are not published. -->
  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>info.picocli</groupId>
        <artifactId>picocli</artifactId>
        <version>4.7.7</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- These modules are built only on request, and by .ci/run, to keep the default build short. -->
  <profiles>
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>benchmarks</module>
      </modules>
    </profile>
    <profile>
      <id>model-tools</id>
      <modules>
        <module>model-tools</module>
      </modules>
    </profile>
    <profile>
      <id>plugin</id>
      <modules>
        <module>plugin</module>
      </modules>
    </profile>
    <profile>
      <id>spark</id>
      <modules>
        <module>spark/home</module>
        <module>spark</module>
      </modules>
    </profile>
  </profiles>
</project>
